package sim

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/diag"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/shell"
	"github.com/flowgate/flowgate/internal/text"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// IsScenario tells a scenario, even a broken one, from other YAML files.
func IsScenario(data []byte) bool {
	top := yamltree.Parse("", data, &diag.Report{})
	lines := "\n" + text.Decode(data)
	return top.Get("flow") != nil || top.Get("steps") != nil ||
		top == nil && (strings.Contains(lines, "\nflow:") || strings.Contains(lines, "\nsteps:"))
}

// ReadFile reads a scenario's file, stopping just past the size that Read refuses.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, yamltree.MaxBytes+1))
}

// Read reads a scenario, and loads its flow. The error lists every problem with its place.
func Read(file string, data []byte, loader flow.Loader) (*Scenario, error) {
	return new(Cache).Read(file, data, loader)
}

// Read is the function Read, with the flows that are loaded already.
func (c *Cache) Read(file string, data []byte, loader flow.Loader) (*Scenario, error) {
	var report diag.Report
	s, flowErr := c.read(file, data, loader, &report)
	if err := errors.Join(flowErr, report.Err()); err != nil {
		return nil, err
	}
	return s, nil
}

// Validate lists the problems of a scenario file without playing it, naming the
// file from the loader's root. The error is for a file that cannot be read.
func Validate(path string, loader flow.Loader) ([]flow.Diagnostic, error) {
	return new(Cache).Validate(path, loader)
}

// Validate is the function Validate, with the flows that are loaded already.
func (c *Cache) Validate(path string, loader flow.Loader) ([]flow.Diagnostic, error) {
	data, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	root, _ := filepath.Abs(loader.Root) // with no working folder the path stays as it is
	full, _ := filepath.Abs(path)
	if inside, err := filepath.Rel(root, full); err == nil && filepath.IsLocal(inside) {
		path = filepath.ToSlash(inside)
	}
	var report diag.Report
	s, flowErr := c.read(path, data, loader, &report)
	if first, ok := errors.AsType[flow.Diagnostic](flowErr); ok {
		what := "this flow does not load"
		if filepath.Base(first.File) == filepath.Base(flow.RulesFile) {
			what = "the rules do not load"
		}
		report.Errorf(s.start.pos, "%s", what).Hintf("mend %s first", first.Pos)
	}
	return report.Diagnostics(), nil
}

// reader checks names against the program, if that could be loaded.
type reader struct{ program *flow.Program }

func factKeys() []string {
	return []string{"files", "commits", "others", "env", "approved", "commands", "runs", "tests"}
}

func topKeys() []string {
	return append(factKeys(), "version", "description", "flow", "params", "from", "vars", "config", "git", "branch", "ignored", "run_id", "as_default", "expect", "steps")
}

func stepKeys() []string {
	return slices.Concat(verbs(), factKeys(), []string{"agent", "changes", "failed", "input", "reply", "expect"})
}

// read returns an error only for the problems of the flow's own files.
func (c *Cache) read(file string, data []byte, loader flow.Loader, report *diag.Report) (s *Scenario, flowErr error) {
	top := yamltree.Parse(file, data, report)
	if !top.Version() || !top.Fields("a scenario", topKeys()...) {
		return nil, nil
	}
	s = &Scenario{File: file, description: top.Get("description").Text(), runID: top.Get("run_id").Text()}
	s.ignored, s.noGit = texts(top.Get("ignored")), top.Get("git") != nil && !top.Get("git").Bool()
	name := top.Get("flow")
	s.branch = top.Get("branch").Text()
	var rulesErr error
	if loader.MayHaveRules() {
		if s.rules, rulesErr = c.rules(loader); rulesErr == nil && len(s.rules.Flow(s.rules.Root).RuleFiles) == 0 {
			s.rules = nil
		}
	}
	if name == nil {
		if name, s.program = top, s.rules; s.rules == nil && rulesErr == nil {
			top.Errorf("the scenario names no flow").Hintf("add `flow: NAME`; only a project with %s can do without", flow.RulesFile)
		}
	} else if name.Text(); name.IsScalar() {
		s.program, flowErr = c.flow(loader, name.Scalar)
		if _, placed := errors.AsType[diag.Diagnostic](flowErr); flowErr != nil && !placed {
			message, advice, _ := strings.Cut(flowErr.Error(), "\n")
			name.Errorf("%s", message).Hint = strings.TrimSpace(advice)
			flowErr = nil
		}
	}
	r := reader{s.program}
	s.config = r.config(top.Get("config"))
	s.start = step{pos: name.Pos, verb: verbStart, facts: readFacts(top), expect: r.expectation(top.Get("expect")), event: r.start(top)}
	if top.Get("steps") == nil && top.Get("expect") == nil {
		top.Errorf("the scenario has no steps").Hintf("add `steps:` with a list, such as `- stop: {}`")
	}
	for _, node := range top.Get("steps").List() {
		s.steps = append(s.steps, r.step(node))
	}
	return s, cmp.Or(flowErr, rulesErr)
}

// root is the scenario's flow, or nil.
func (r reader) root() *flow.Flow {
	if r.program == nil {
		return nil
	}
	return r.program.Flow(r.program.Root)
}

// flows lists the scenario's flow and those nested in it.
func (r reader) flows() []*flow.Flow {
	if r.program == nil {
		return nil
	}
	var all []*flow.Flow
	for _, name := range r.program.FlowNames() {
		all = append(all, r.program.Flow(name))
	}
	return all
}

func (r reader) start(top *yamltree.Node) engine.Event {
	event := engine.Event{Name: engine.RunStart}
	if top.Get("as_default").Bool() {
		event.Source = engine.SourceDefault
	}
	if root := r.root(); root != nil {
		event.Data = declared(top.Get("params"), "param", root.Params)
		event.Vars = declared(top.Get("vars"), "var", root.Vars)
		event.Text = top.Get("from").OneOf("state", root.StateNames()...)
	}
	return event
}

func declared(node *yamltree.Node, what string, declarations []flow.Declaration) map[string]any {
	values := map[string]any{}
	names := make([]string, len(declarations))
	for i, d := range declarations {
		names[i] = d.Name
	}
	for _, entry := range node.Map() {
		at := slices.Index(names, entry.Name())
		if at < 0 {
			entry.Key.Errorf("the flow has no %s %q", what, entry.Name()).Suggest(entry.Name(), names)
		} else if data := entry.Value.Data(); data != nil {
			if entry.Value.IsScalar() && declarations[at].Type == flow.String {
				data = entry.Value.Scalar // 1.10 is a version, not a number
			}
			var err error
			if values[entry.Name()], err = declarations[at].Convert(data); err != nil {
				entry.Value.Errorf("%v", err)
			}
		}
	}
	return values
}

func (r reader) config(node *yamltree.Node) flow.Config {
	node.Fields("a scenario's config", "params", "stop_limit", "remind_every")
	config := flow.Config{Params: map[string]map[string]any{}, StopLimit: positive(node.Get("stop_limit")), RemindEvery: positive(node.Get("remind_every"))}
	flows := map[string]*flow.Flow{}
	for _, f := range r.flows() {
		flows[f.Name] = f
	}
	for _, entry := range node.Get("params").Map() {
		if len(flows) > 0 && entry.Key.OneOf("flow", slices.Collect(maps.Keys(flows))...) != "" {
			config.Params[entry.Name()] = declared(entry.Value, "param", flows[entry.Name()].Params)
		}
	}
	return config
}

func positive(node *yamltree.Node) int {
	number := node.Int()
	if node.Is(yamltree.Int) && number < 1 {
		node.Errorf("expected 1 or more, found %d", number)
	}
	return number
}

func (r reader) step(node *yamltree.Node) step {
	if node.Is(yamltree.String) && slices.Contains(verbs(), node.Scalar) {
		node.Errorf("a step is a map").Hintf("write `- %s: {}`", node.Scalar)
		return step{}
	}
	if !node.Fields("a step", stepKeys()...) {
		return step{}
	}
	s := step{pos: node.Pos, facts: readFacts(node), expect: r.expectation(node.Get("expect"))}
	for _, entry := range node.Entries {
		switch {
		case !slices.Contains(verbs(), entry.Name()):
		case s.verb != "":
			entry.Key.Errorf("this step already has %q", s.verb).Hintf("begin a new step with `- %s:`", entry.Name())
		default:
			s.verb = entry.Name()
			r.action(&s, entry.Value)
			r.checkFired(s, entry.Value)
			r.checkGoto(s, entry.Value)
		}
	}
	onlyWith := func(key string, verbs ...string) *yamltree.Node {
		if node.Get(key) != nil && !slices.Contains(verbs, s.verb) {
			node.Key(key).Errorf("%q belongs in a step with %s", key, strings.Join(verbs, " or "))
		}
		return node.Get(key)
	}
	s.event.Agent = onlyWith("agent", verbStop, verbShell, verbRead, verbWrite, verbCommit, verbEvent).Text()
	s.event.Failed = onlyWith("failed", verbShell).Bool() || s.event.Failed
	s.edits = append(s.edits, readFiles(onlyWith("changes", verbShell))...)
	if input := onlyWith("input", verbShell, verbRead, verbWrite, verbCommit); input != nil {
		s.event.Input = readInput(input)
	}
	if reply := onlyWith("reply", verbStop); reply != nil {
		s.event.Text = reply.Text()
	}
	if s.verb == verbStop && s.event.Agent != "" {
		s.event.Name = flow.SubagentStop
	}
	return s
}

func (r reader) action(s *step, node *yamltree.Node) {
	switch s.verb {
	case verbStop:
		s.event = readStop(node)
	case verbPause, verbResume, verbAbort:
		s.event.Name = flow.RunPrefix + s.verb
		nothing(node, s.verb)
	case verbAsk, verbGoto:
		s.event = engine.Event{Name: flow.RunPrefix + s.verb, Text: node.Text()}
	case verbPrompt:
		s.event = engine.Event{Name: flow.Prompt, Text: node.Text()}
	case verbAccept:
		s.event = engine.Event{Name: flow.PlanAccepted, Text: node.Text()}
	case verbShell:
		s.event.Command = node.Text()
	case verbRead:
		s.event.Reads = texts(node)
	case verbWrite:
		s.edits = readEdits(node)
	case verbCommit:
		s.commit = readCommit(node)
	case verbFire, verbApprove:
		s.event = readFired(node)
		if s.event.Human = s.verb == verbApprove; s.event.Name == "" && !s.event.Human {
			node.Errorf("fire names no event").Hintf("write `fire: NAME key=value`")
		}
	case verbEvent:
		s.event = readEvent(node)
	}
}

// checkFired keeps a mistyped event from passing for one that moved nothing.
func (r reader) checkFired(s step, node *yamltree.Node) {
	if s.verb != verbFire && s.verb != verbApprove || s.event.Name == "" || r.program == nil || s.expect.refusal() {
		return
	}
	known := map[string]bool{}
	for _, f := range r.flows() {
		levels := []*flow.Level{&f.Level}
		for _, name := range f.StateNames() {
			levels = append(levels, &f.State(name).Level)
		}
		for _, level := range levels {
			for _, handler := range level.On {
				known[handler.Event] = true
			}
		}
	}
	if !known[s.event.Name] {
		node.Errorf("%s takes no event %q", r.program.Root, s.event.Name).Suggest(s.event.Name, slices.Sorted(maps.Keys(known)))
	}
}

func (r reader) checkGoto(s step, node *yamltree.Node) {
	if s.verb != verbGoto || r.program == nil || s.expect.refusal() {
		return
	}
	var states []string
	for _, f := range r.flows() {
		for _, name := range f.StateNames() {
			states = append(states, name, f.Name+"."+name)
		}
	}
	node.OneOf("state", states...)
}

// readStop takes the circumstances of a stop. Any other value is more likely a key of the step, indented too far.
func readStop(node *yamltree.Node) engine.Event {
	keys := []string{"planning", "subagents", "waiting_for", "left_running"}
	if !slices.ContainsFunc(keys, func(key string) bool { return node.Get(key) != nil }) {
		nothing(node, verbStop)
		return engine.Event{Name: flow.Stop}
	}
	node.Fields("a stop", keys...)
	return engine.Event{
		Name: flow.Stop, Planning: node.Get("planning").Bool(),
		Subagents: texts(node.Get("subagents")), WaitingFor: texts(node.Get("waiting_for")), LeftRunning: texts(node.Get("left_running")),
	}
}

func nothing(node *yamltree.Node, verb string) {
	if !node.Is(yamltree.Null) && (!node.Is(yamltree.Map) || len(node.Entries) > 0) {
		node.Errorf("%s takes no value", verb).Hintf("write `%s: {}`, with any other key below it and not indented further", verb)
	}
}

func readFired(node *yamltree.Node) engine.Event {
	if node.Is(yamltree.Null) {
		return engine.Event{}
	}
	if !node.IsScalar() {
		node.Fields("a fired event", "event", "data")
		return engine.Event{Name: node.Get("event").Text(), Data: readData(node.Get("data"))}
	}
	words, ok := shell.Words(node.Scalar)
	if !ok {
		node.Errorf("expected an event and its key=value pairs").Hintf("quote a value as in a shell, or write { event: NAME, data: { key: value } }")
		return engine.Event{Name: node.Scalar}
	}
	event := engine.Event{Name: words[0], Data: map[string]any{}}
	for _, word := range words[1:] {
		key, value, found := strings.Cut(word, "=")
		if !found {
			node.Errorf("%q is not key=value", word).Hintf("put a value with spaces in quotes")
		}
		event.Data[key] = value
	}
	return event
}

func readData(node *yamltree.Node) map[string]any {
	data := map[string]any{}
	for _, entry := range node.Map() {
		data[entry.Name()] = entry.Value.Data()
	}
	return data
}

func readInput(node *yamltree.Node) []byte {
	if node == nil {
		return nil
	}
	return []byte(dynamic.JSON(readData(node)))
}

func eventKeys() []string {
	return []string{"name", "source", "text", "tool", "kind", "writes", "reads", "input", "command", "failed", "data", "human", "answers"}
}

func readEvent(node *yamltree.Node) engine.Event {
	name := node
	if !node.IsScalar() {
		if name = node.Get("name"); node.Fields("an event", eventKeys()...) && name == nil {
			node.Errorf("the event has no name").Hintf("add `name: hook.session_start`, or another")
		}
	}
	if strings.HasPrefix(name.Text(), flow.HookPrefix) {
		name.OneOf("event", flow.SessionStart, flow.SessionEnd, flow.Compact, flow.Prompt, flow.BeforeTool, flow.AfterTool, flow.Stop, flow.SubagentStart, flow.SubagentStop, flow.PlanAccepted)
	}
	return engine.Event{
		Name: name.Text(), Source: node.Get("source").Text(), Text: node.Get("text").Text(), Tool: node.Get("tool").Text(),
		Kind:   node.Get("kind").OneOf("kind", engine.KindRead, engine.KindWrite, engine.KindShell, engine.KindAgent, engine.KindOther),
		Writes: texts(node.Get("writes")), Command: node.Get("command").Text(), Failed: node.Get("failed").Bool(),
		Data: readData(node.Get("data")), Human: node.Get("human").Bool(), Answers: texts(node.Get("answers")),
		Reads: texts(node.Get("reads")), Input: readInput(node.Get("input")),
	}
}

// texts is nil only for an absent key.
func texts(node *yamltree.Node) []string {
	if node == nil {
		return nil
	}
	all := []string{}
	for _, item := range node.List() {
		all = append(all, item.Text())
	}
	return all
}
