package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func runTogether(t *testing.T, commands []*exec.Cmd) []string {
	t.Helper()
	outputs := make([]string, len(commands))
	var group sync.WaitGroup
	for i, command := range commands {
		group.Go(func() {
			output, err := command.CombinedOutput()
			if outputs[i] = string(output); err != nil || strings.Contains(outputs[i], "systemMessage") {
				t.Errorf("%v: %v\n%s", command.Args[1:], err, output)
			}
		})
	}
	group.Wait()
	return outputs
}

func TestSimultaneousStepsEachTakeEffectOnce(t *testing.T) {
	const eachRound = 12
	sessions := []string{"a", "b", "c", "d"}
	p := newProject(t, counting())
	for _, session := range sessions {
		p.expect(0, p.command(session, "start", "counting", "log="+session+".log"))
	}
	for round := 1; round <= rounds(2); round++ {
		var commands []*exec.Cmd
		for range eachRound / 2 {
			for _, session := range sessions {
				commands = append(commands, p.command(session, "fire", "note"), p.hook(session, "PostToolUse", readFields))
			}
		}
		runTogether(t, commands)
		for _, session := range sessions {
			if count := p.status(session).Vars["count"]; count != round*eachRound || p.read(session+".log") != numbers(count) {
				t.Fatalf("session %s counted %d of %d steps, and logged:\n%s", session, count, round*eachRound, p.read(session+".log"))
			}
		}
	}
	var journal []struct{ Seq int }
	p.decode(p.command("a", "log", "--format", "json"), &journal)
	for i, entry := range journal {
		if entry.Seq != i+1 {
			t.Fatalf("entry %d has the number %d", i+1, entry.Seq)
		}
	}
}

func TestOnlyOneSessionClaimsARun(t *testing.T) {
	for range rounds(3) {
		p := newProject(t, counting())
		p.expect(0, p.command("", "start", "counting"))
		var commands []*exec.Cmd
		for i := range 16 {
			commands = append(commands, p.hook(string(rune('a'+i/2)), "Stop", ""))
		}
		outputs := runTogether(t, commands)
		held := 0
		for i := 0; i < len(outputs); i += 2 {
			if first, second := strings.Contains(outputs[i], "block"), strings.Contains(outputs[i+1], "block"); first != second {
				t.Errorf("of two stops of one session only one was refused")
			} else if first {
				held++
			}
		}
		if held != 1 {
			t.Errorf("%d sessions were held, want 1", held)
		}
	}
}

func TestSimultaneousPromptsStartOneDefaultRun(t *testing.T) {
	files := counting()
	files[".flowgate/config.yaml"] = "version: 1\ndefault: counting\n"
	p := newProject(t, files)
	var commands []*exec.Cmd
	for range 8 {
		commands = append(commands, p.hook("a", "UserPromptSubmit", `, "prompt": "go"`))
	}
	runTogether(t, commands)
	p.only(".flowgate/state/runs/*")
}

func shellFields(line string) string {
	return `, "tool_name": "Bash", "tool_input": {"command": "` + line + `"}`
}

// tested is a project whose suite exits with the number in the file "code", and counts its runs in the home folder.
func tested() map[string]string {
	return map[string]string{
		"code":                  "0",
		".flowgate/config.yaml": `commands: { test: 'echo >> $HOME/suites; exit $(cat code)' }`,
		".flowgate/flows/tested.yaml": `version: 1
vars: { status: "" }
initial: work
states:
  work:
    on:
      hook.compact: { do: [set: { status: "{{ tests().status }}" }] }
      check: { require: 'tests().status == "passed"' }
      finish: done
  done: { final: pass }
`,
	}
}

func TestSessionsShareOnePinOneSuiteAndTheRules(t *testing.T) {
	t.Parallel()
	files := tested()
	files[".flowgate/rules.yaml"] = "rules:\n  ban: { deny: { shell: [npm] } }\n  count: { on: hook.after_tool, do: [run: echo >> $HOME/calls] }\n"
	p := newProject(t, files)
	sessions := []string{"a", "b", "c", "d"}
	together := func(commands func(session string) []*exec.Cmd) string {
		all := []*exec.Cmd{p.command("", "prune", "--older-than", "1h")}
		for _, session := range sessions {
			all = append(all, commands(session)...)
		}
		return strings.Join(runTogether(t, all), "")
	}
	together(func(s string) []*exec.Cmd { return []*exec.Cmd{p.command(s, "start", "tested")} })
	p.only(".flowgate/state/pins/*")
	said := together(func(s string) []*exec.Cmd {
		return []*exec.Cmd{p.hook(s, "PreCompact", ""), p.hook(s, "PreToolUse", shellFields("npm i")), p.hook(s, "PostToolUse", readFields), p.hook(s, "PostToolUse", readFields)}
	})
	count := func(name string) int {
		lines, _ := os.ReadFile(filepath.Join(p.home, name))
		return len(lines)
	}
	if denied := strings.Count(said, `"deny"`); denied != len(sessions) || count("calls") != 2*len(sessions) || count("suites") != 1 {
		t.Errorf("%d calls were denied, the rule acted %d times, and the suite ran %d times", denied, count("calls"), count("suites"))
	}
	together(func(s string) []*exec.Cmd { return []*exec.Cmd{p.command(s, "fire", "finish"), p.command("", "runs")} })
	if runs := p.expect(0, p.command("", "runs")); strings.Count(runs, "finished: pass") != len(sessions) {
		t.Errorf("the runs are:\n%s", runs)
	}
}
