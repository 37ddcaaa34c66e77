package main

import (
	"os/exec"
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
	const eachRound = 16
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
