//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

const (
	emptyProgram = "empty program"
	tenthTheSize = "a tenth the size"
)

func (l *lab) cases() []benchCase {
	ship := sync.OnceValue(func() project { return l.running("ship") })
	cases := []benchCase{
		{"Hook with no run", emptyProgram, func() (process, process) {
			p := l.newProject()
			return p.shellCall("PreToolUse"), p.empty()
		}},
		{"Stop that refuses over 200 items", emptyProgram, func() (process, process) {
			return l.refusedStop(200), ship().empty()
		}},
		{"Before a shell call, with 100,000 journal entries, 1,000 old runs and 50,000 files", "the small case", func() (process, process) {
			return l.longUsed().shellCall("PreToolUse"), ship().shellCall("PreToolUse")
		}},
	}
	for _, files := range []int{5000, 50000} {
		cases = append(cases, l.treeCases(files)...)
	}
	return append(cases, l.scalingCases(ship)...)
}

func (l *lab) running(flow string) project {
	p := l.newProject()
	p.flowgate("start", flow).output()
	return p
}

func (l *lab) refusedStop(items int) process {
	p := l.newProject()
	p.write(".flowgate/config.local.yaml", "version: 1\nstop_limit: 1000000\n")
	var list strings.Builder
	for i := range items {
		fmt.Fprintf(&list, "- [%c] Step %d: move the handler to its own file and test it\n", " x"[i%2], i)
	}
	p.write("TODO.md", list.String())
	p.flowgate("start", "ship").output()
	return p.hook("Stop", "").printing(`"block"`)
}

func (l *lab) longUsed() project {
	p := l.newProject()
	for range 1000 {
		p.flowgate("start", "checklist").output()
		p.flowgate("abort").output()
	}
	p.addFiles(50000)
	p.flowgate("start", "ship").output()
	p.tool("PostToolUse", "Write", `{"file_path": "greet.sh"}`).output()
	journals, err := filepath.Glob(filepath.Join(p.root, ".flowgate/state/runs/ship-*/journal.jsonl"))
	check(err)
	twoSteps, err := os.ReadFile(journals[0])
	check(err)
	check(os.WriteFile(journals[0], []byte(strings.Repeat(string(twoSteps), 50000)), 0o644))
	return p
}

func (l *lab) treeCases(files int) []benchCase {
	reviewed := sync.OnceValue(func() project {
		p := l.newProject()
		p.addFiles(files)
		p.flowgate("start", "ship").output()
		p.write("src/0/0/file0.txt", "edited\n")
		p.write("src/new.txt", "new\n")
		p.write("out/review.json", `{"status": "pass"}`)
		p.tool("PostToolUse", "Write", `{"file_path": "out/review.json"}`).output()
		return p
	})
	var cases []benchCase
	for _, call := range [][2]string{{"changed()", "src/new.txt"}, {`fresh("out/review.json")`, "true"}} {
		name, _, _ := strings.Cut(call[0], "(")
		cases = append(cases, benchCase{fmt.Sprintf("`%s()` on %d,000 files", name, files/1000), "`git status`", func() (process, process) {
			p := reviewed()
			return p.flowgate("eval", call[0]).printing(call[1]), p.gitStatus().printing("src/new.txt")
		}})
	}
	return cases
}

// scalingCases show that ten times the input costs at most ten times as much.
func (l *lab) scalingCases(ship func() project) []benchCase {
	payload := func(megabytes int) process {
		return ship().tool("PreToolUse", "Write", fmt.Sprintf(`{"file_path": "big.txt", "content": %q}`, strings.Repeat("0123456789abcde\n", megabytes<<16)))
	}
	shellLine := func(commands int) process {
		return ship().tool("PreToolUse", "Bash", fmt.Sprintf(`{"command": %q}`, strings.Repeat("git log | grep -c 'a b' && ", commands)+"true"))
	}
	output := func(megabytes int) process {
		p := l.newProject()
		p.write(".flowgate/config.yaml", fmt.Sprintf("version: 1\ncommands:\n  loud: yes a line of the log | head -c %d\n", megabytes<<20))
		return p.flowgate("eval", `command("loud").ok`).printing("true")
	}
	loop := func(turns int) process {
		return ship().flowgate("eval", fmt.Sprintf("all(1..%d, # > 0)", turns)).printing("true")
	}
	return []benchCase{
		{"Validating 500 states", emptyProgram, func() (process, process) { return l.validation(500), ship().empty() }},
		{"Validating 5,000 states", tenthTheSize, func() (process, process) { return l.validation(5000), l.validation(500) }},
		{"Stop that refuses over 20,000 items", tenthTheSize, func() (process, process) { return l.refusedStop(20000), l.refusedStop(2000) }},
		{"A payload of 30 MB", tenthTheSize, func() (process, process) { return payload(30), payload(3) }},
		{"A shell line of 2,000 commands", tenthTheSize, func() (process, process) { return shellLine(1000), shellLine(100) }},
		{"A command that prints 100 MB", tenthTheSize, func() (process, process) { return output(100), output(10) }},
		{"An expression that loops 500,000 times", tenthTheSize, func() (process, process) { return loop(500000), loop(50000) }},
	}
}

func (l *lab) validation(states int) process {
	var flow strings.Builder
	flow.WriteString("version: 1\nname: chain\nvars: { turns: 0 }\ninitial: s0\nstates:\n")
	for i := range states - 1 {
		fmt.Fprintf(&flow, "  s%d:\n    instructions: Do step %d of {{ vars.turns }}.\n    on:\n      next: { require: vars.turns < %d, to: s%d }\n      back: s0\n", i, i, i+1, i+1)
	}
	fmt.Fprintf(&flow, "  s%d: { final: pass }\ninvariants:\n  - { reach: s%d, only_via: s1 }\n", states-1, states-1)
	p := l.newProject()
	p.write("chain.yaml", flow.String())
	return p.flowgate("validate", "chain.yaml")
}
