package sim

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// pairs is a YAML map that keeps its order.
type pairs []pair

type pair struct {
	key   string
	value any
}

// add leaves out a value that says nothing.
func (p *pairs) add(key string, value any) {
	if written := inline(value); !slices.Contains([]string{`""`, "0", "false", "[]", "{}"}, written) {
		*p = append(*p, pair{key, value})
	}
}

func sortedPairs[V any](values map[string]V, convert func(V) any) pairs {
	var p pairs
	for _, key := range slices.Sorted(maps.Keys(values)) {
		p = append(p, pair{key, convert(values[key])})
	}
	return p
}

// tree makes YAML of a value, which may be or hold pairs.
func tree(value any) *yamltree.Node {
	switch value := value.(type) {
	case pairs:
		fields := &yamltree.Node{Kind: yamltree.Map}
		for _, entry := range value {
			fields.Entries = append(fields.Entries, yamltree.Entry{Key: tree(entry.key), Value: tree(entry.value)})
		}
		return fields
	case []pairs:
		list := &yamltree.Node{Kind: yamltree.List}
		for _, item := range value {
			list.Items = append(list.Items, tree(item))
		}
		return list
	}
	return yamltree.From(value)
}

func inline(value any) string { return yamltree.WriteInline(tree(value)) }

func block(p pairs, indent string) string { return yamltree.WriteCompact(tree(p), indent) }

// flowReference is the flow's name or, where that would not find it, its file.
func (s *Scenario) flowReference() string {
	file := filepath.ToSlash(s.program.Flow(s.program.Root).Pos.File)
	if strings.HasPrefix(file, "<") || strings.HasSuffix(file, "flowgate/flows/"+s.program.Root+".yaml") {
		return s.program.Root
	}
	return file
}

// YAML writes as a file a scenario that comes from a Walk or from Replay.
func (s *Scenario) YAML() string {
	top := pairs{{"version", 1}}
	top.add("description", s.description)
	top.add("flow", s.flowReference())
	top.add("params", s.start.event.Data)
	top.add("as_default", s.start.event.Source == engine.SourceDefault)
	top.add("run_id", s.runID)
	if s.noGit {
		top = append(top, pair{"git", false})
	}
	top.add("ignored", s.ignored)
	top = append(top, s.start.facts.pairs()...)
	top.add("expect", s.start.expect.pairs())
	if len(s.steps) == 0 {
		return block(top, "") + "steps: []\n"
	}
	out := []string{block(top, ""), "steps:\n"}
	for _, step := range s.steps {
		out = append(out, "  - "+strings.TrimLeft(block(step.pairs(), "    "), " "))
	}
	return strings.Join(out, "")
}

func (s step) pairs() pairs {
	p := s.facts.pairs()
	var object any = pairs{}
	switch s.verb {
	case verbStop:
		circumstances := pairs{}
		circumstances.add("planning", s.event.Planning)
		circumstances.add("subagents", s.event.Subagents)
		circumstances.add("waiting_for", s.event.WaitingFor)
		circumstances.add("left_running", s.event.LeftRunning)
		object = circumstances
	case verbWrite:
		object = editPairs(s.edits)
	case verbRead:
		object = s.event.Reads
	case verbShell:
		object = s.event.Command
	case verbCommit:
		object = s.commit.subject
	case verbPrompt, verbAccept, verbAsk, verbGoto:
		object = s.event.Text
	case verbFire, verbApprove:
		if len(s.event.Data) > 0 {
			object = pairs{{"event", s.event.Name}, {"data", s.event.Data}}
		} else if s.event.Name != "" {
			object = s.event.Name
		}
	case verbEvent:
		object = eventPairs(s.event)
	}
	if s.verb != "" {
		p = append(p, pair{s.verb, object})
	}
	p.add("agent", s.event.Agent)
	if s.verb == verbShell {
		p.add("changes", editPairs(s.edits))
		p.add("failed", s.event.Failed)
	}
	if s.verb == verbStop {
		p.add("reply", s.event.Text)
	} else if s.verb != verbEvent {
		p.add("input", inputOf(s.event))
	}
	p.add("expect", s.expect.pairs())
	return p
}

func inputOf(event engine.Event) map[string]any {
	var input map[string]any
	_ = json.Unmarshal(event.Input, &input) // It is absent, or was encoded from a map.
	return dynamic.PlainMap(input)
}

func eventPairs(event engine.Event) pairs {
	p := pairs{{"name", event.Name}}
	p.add("source", event.Source)
	p.add("tool", event.Tool)
	p.add("kind", event.Kind)
	p.add("writes", event.Writes)
	p.add("reads", event.Reads)
	p.add("input", inputOf(event))
	p.add("command", event.Command)
	p.add("text", event.Text)
	p.add("failed", event.Failed)
	p.add("data", event.Data)
	p.add("human", event.Human)
	p.add("answers", event.Answers)
	return p
}

func editPairs(edits []edit) pairs {
	p := make(pairs, len(edits))
	for i, e := range edits {
		if p[i].key = e.path; e.text != nil {
			p[i].value = *e.text
		}
	}
	return p
}

func changePairs(files []edit, made []commit) pairs {
	var p pairs
	p.add("files", editPairs(files))
	commits := make([]pairs, len(made))
	for i, c := range made {
		commits[i] = pairs{{"subject", c.subject}, {"files", c.files}}
		commits[i].add("sha", c.sha)
		commits[i].add("replaces", c.replaces)
		commits[i].add("pushed", c.pushed)
	}
	p.add("commits", commits)
	return p
}

func (f facts) pairs() pairs {
	p := changePairs(f.files, f.commits)
	p.add("others", changePairs(f.othersFiles, f.othersCommits))
	p.add("env", sortedPairs(f.env, func(value string) any { return value }))
	p.add("approved", f.approved)
	p.add("commands", sortedPairs(f.commands, commandValue))
	p.add("runs", sortedPairs(f.runs, commandValue))
	if f.tests != nil {
		tests := testPairs(f.tests.suite)
		tests.add("named", sortedPairs(f.tests.named, func(r world.TestResult) any { return testPairs(r) }))
		tests.add("with", sortedPairs(f.tests.with, func(r world.TestResult) any { return testPairs(r) }))
		tests.add("before", testPairs(f.tests.before))
		tests.add("again", testPairs(f.tests.again))
		p.add("tests", tests)
	}
	return p
}

func commandValue(answer commandAnswer) any {
	if answer.pending {
		return statusPending
	}
	p := pairs{{"code", answer.code}}
	p.add("tail", answer.tail)
	return p
}

func testPairs(result world.TestResult) pairs {
	var p pairs
	p.add("status", result.Status)
	p.add("passed", result.Passed)
	p.add("failed", result.Failed)
	p.add("skipped", result.Skipped)
	p.add("tail", result.Tail)
	return p
}

func (e expectation) pairs() pairs {
	var p, vars pairs
	for _, c := range e {
		if c.key == claimVars {
			vars = append(vars, pair{c.name, c.want})
		} else {
			p = append(p, pair{c.key, c.want})
		}
	}
	p.add(claimVars, vars)
	return p
}
