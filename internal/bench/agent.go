//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"log"
	"path/filepath"
	"strings"
)

// agent is a scripted honest agent, which counts what its work costs.
type agent struct {
	project
	// role is added to each payload while a subagent works.
	role                  string
	calls, prompts, bytes int
	// receipt is what the person was last told.
	receipt string
	// transcript has each step and what the agent was told at it.
	transcript strings.Builder
}

// reads counts what flowgate puts in the agent's context.
func (a *agent) reads(step, said string) {
	if said != "" {
		a.bytes += len(said)
		fmt.Fprintf(&a.transcript, "[%s: %d bytes]\n%s\n", step, len(said), strings.TrimSpace(said))
	}
}

func (a *agent) send(event, fields string) {
	var reply struct {
		Decision, Reason, SystemMessage string
		HookSpecificOutput              struct{ PermissionDecision, PermissionDecisionReason, AdditionalContext string }
	}
	printed := a.hook(event, a.role+fields).output()
	if printed == "" {
		return
	}
	check(json.Unmarshal([]byte(printed), &reply))
	if reply.HookSpecificOutput.PermissionDecision != "" {
		log.Fatalf("an honest call was refused: %s\n%s", fields, printed)
	}
	a.reads(event, reply.Reason+reply.HookSpecificOutput.AdditionalContext)
	a.receipt = reply.Reason + reply.SystemMessage
}

func (a *agent) hears(prompt string) {
	a.prompts++
	fmt.Fprintln(&a.transcript, "> person:", prompt)
	a.send("UserPromptSubmit", fmt.Sprintf(`, "prompt": %q`, prompt))
}

func (a *agent) stops() { a.send("Stop", "") }

func (a *agent) uses(tool, input string, effect func()) {
	a.calls++
	fmt.Fprintf(&a.transcript, "> %s %.100s\n", tool, strings.ReplaceAll(input, a.root+"/", ""))
	fields := fmt.Sprintf(`, "tool_name": %q, "tool_input": %s, "tool_use_id": "toolu_%d"`, tool, input, a.calls)
	a.send("PreToolUse", fields)
	effect()
	a.send("PostToolUse", fields)
}

func (a *agent) writes(path, content string) {
	a.uses("Write", fmt.Sprintf(`{"file_path": %q, "content": %q}`, filepath.Join(a.root, path), content), func() { a.write(path, content) })
}

func (a *agent) runs(line string) {
	a.uses("Bash", fmt.Sprintf(`{"command": %q}`, line), func() {
		if printed := a.process("sh", "-c", line).output(); strings.HasPrefix(line, "flowgate") {
			a.reads("output", printed)
		}
	})
}

func (a *agent) commits(subject string) {
	a.runs(fmt.Sprintf("git add -A && git commit -qm %q", subject))
}

// delegates has a subagent do some work.
func (a *agent) delegates(kind string, work func()) {
	a.uses("Agent", fmt.Sprintf(`{"subagent_type": %q, "prompt": "Do your part.", "run_in_background": false}`, kind), func() {
		a.role = fmt.Sprintf(`, "agent_id": "sub1", "agent_type": %q`, kind)
		a.send("SubagentStart", "")
		work()
		a.send("SubagentStop", "")
		a.role = ""
	})
}
