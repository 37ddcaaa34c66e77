package setup

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowgate/flowgate/flows"
)

const pluginFolder = "../../../../.claude-plugin"

// explainMissing is the one hook that speaks when there is no binary, at the start of a new session.
func explainMissing() string {
	const message = "flowgate: the plugin is on, but the flowgate program is not on PATH, so nothing is checked. " +
		"Install it with: go install -tags urfave_cli_no_docs github.com/flowgate/flowgate/cmd/...@latest"
	return hiddenFromPOSIX("if (-not (Get-Command flowgate -ErrorAction Ignore)) { ConvertTo-Json -Compress @{ systemMessage = '"+message+"' } }; exit 0") +
		`command -v flowgate >/dev/null || echo '{"systemMessage":"` + message + `"}'`
}

// pluginFiles makes the plugin from what `init --user` installs.
func pluginFiles(t *testing.T) tree {
	t.Helper()
	files, agents := tree{}, map[string]agent{}
	check(t, readAgents(agents, flows.Agents(), "built-in"))
	var listed []string
	for _, name := range slices.Sorted(maps.Keys(agents)) {
		file, content := claudeAgent(agents[name].forAllProjects())
		files["agents/"+file], listed = content, append(listed, strconv.Quote("./.claude-plugin/agents/"+file))
	}
	for _, command := range slashCommands() {
		file, content := markdownCommand(command)
		files["commands/"+file] = content
	}
	var events []string
	for _, event := range claudeCode().Events {
		entries := groupedEntry(newRegistration(claudeCode(), event, true))
		if event == "SessionStart" {
			entries += `,{"matcher":"startup","hooks":[{"type":"command","command":` + strconv.Quote(explainMissing()) + `}]}`
		}
		events = append(events, strconv.Quote(event)+":["+entries+"]")
	}
	const about = `"name":"flowgate","description":"Holds the agent to your rules and process, tests its changes when it stops, and gives you a receipt."`
	for name, content := range map[string]string{
		"hooks.json": `{"hooks":{` + strings.Join(events, ",") + `}}`,
		// With no version, each commit is one.
		"plugin.json": `{` + about + `,"author":{"name":"flowgate"},"repository":"https://github.com/flowgate/flowgate",` +
			`"hooks":"./.claude-plugin/hooks.json","commands":"./.claude-plugin/commands","agents":[` + strings.Join(listed, ",") + `]}`,
		"marketplace.json": `{"name":"flowgate","description":"The flowgate plugin for Claude Code.","owner":{"name":"flowgate"},"plugins":[{` + about + `,"source":"./"}]}`,
	} {
		var indented bytes.Buffer
		check(t, json.Indent(&indented, []byte(content), "", "  "))
		files[name] = indented.String() + "\n"
	}
	return files
}

func TestPluginAgreesWithInit(t *testing.T) {
	want := pluginFiles(t)
	if os.Getenv("UPDATE_SCRIPTS") != "" {
		check(t, os.RemoveAll(pluginFolder))
		plant(t, pluginFolder, want)
	}
	got := read(t, pluginFolder)
	maps.DeleteFunc(got, func(name, _ string) bool { return strings.HasSuffix(name, "/") })
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf(".claude-plugin is out of date; UPDATE_SCRIPTS=1 writes it anew (-want +got):\n%s", diff)
	}
}

// The program on PATH stands in for flowgate, and shows what reached it.
func TestHookCommandsInEachShell(t *testing.T) {
	const payload = `{"prompt":"é \"x\" $HOME"}`
	withProgram, empty := t.TempDir(), t.TempDir()
	check(t, os.WriteFile(filepath.Join(withProgram, "flowgate"), []byte("#!/bin/sh\necho \"$@\"; /bin/cat\n"), 0o755))
	r := newRegistration(claudeCode(), "Stop", true)
	for shell, flags := range map[string][]string{"sh": {"-c"}, "bash": {"-c"}, "pwsh": {"-NoProfile", "-NonInteractive", "-Command"}} {
		t.Run(shell, func(t *testing.T) {
			program, err := exec.LookPath(shell)
			if err != nil {
				program, err = exec.LookPath(filepath.Join(os.Getenv("FLOWGATE_TEST_TOOLS"), "powershell", "bin", shell))
			}
			if err != nil || runtime.GOOS == "windows" {
				t.Skipf("this needs %s, and a system that runs shell scripts", shell)
			}
			run := func(line, path string) string {
				command := exec.Command(program, append(flags, line)...)
				command.Env = []string{"PATH=" + path + ":/usr/bin:/bin", "HOME=" + t.TempDir(), "LANG=C.UTF-8", "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off"}
				command.Stdin = strings.NewReader(payload)
				output, err := command.CombinedOutput()
				if err != nil {
					t.Errorf("%s: %v", line, err)
				}
				return string(output)
			}
			if got := run(r.anyShell(), withProgram); got != "hook claude --user\n"+payload {
				t.Errorf("the hook printed %q", got)
			}
			if got := run(r.anyShell(), empty) + run(explainMissing(), withProgram); got != "" {
				t.Errorf("where there is nothing to say, the hooks printed %q", got)
			}
			var reply struct{ SystemMessage string }
			if got := run(explainMissing(), empty); json.Unmarshal([]byte(got), &reply) != nil || !strings.Contains(reply.SystemMessage, "not on PATH") {
				t.Errorf("a missing program is explained as %q", got)
			}
		})
	}
}

func TestInitRenewsTheCommandsOfAnEarlierRelease(t *testing.T) {
	root := t.TempDir()
	apply := func(change func(*Plan) error) string {
		plan, err := NewPlan(root)
		check(t, err)
		check(t, errors.Join(change(plan), plan.Finish(), plan.Apply()))
		return read(t, root)[claudeFile]
	}
	add := func(plan *Plan) error { return plan.AddHost(claudeCode(), flows.Agents()) }
	current := strings.Replace(apply(add), "600", "900", 1)
	r := newRegistration(claudeCode(), "Stop", false)
	released := strings.ReplaceAll(current, strconv.Quote(r.anyShell()), `"command -v flowgate >/dev/null || exit 0; exec flowgate hook claude"`)
	if released == current {
		t.Fatal("no command was replaced")
	}
	plant(t, root, tree{claudeFile: released})
	if diff := cmp.Diff(current, apply(add)); diff != "" {
		t.Error(diff)
	}
	plant(t, root, tree{claudeFile: released})
	if left := apply(func(plan *Plan) error { return plan.RemoveHost(claudeCode()) }); left != "" {
		t.Errorf("removal left %s", left)
	}
}
