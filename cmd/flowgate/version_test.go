package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/flowgate/flowgate/internal/clitest"
)

func TestMinVersion(t *testing.T) {
	// The release's own flag is used, so that it cannot drift from the code.
	flag := regexp.MustCompile(`-X \S+=`).FindString(readPage(t, ".goreleaser.yaml"))
	released := filepath.Join(t.TempDir(), "flowgate")
	if output, err := exec.Command("go", "build", "-ldflags", "-s -w "+flag+"1.9.0", "-o", released, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	const tooOld = "this needs flowgate 1.10 or later, and yours is 1.9.0"
	for name, test := range map[string]struct{ config, pack, want string }{
		"new enough":    {"min_version: v1.9", "min_version: 1", ""},
		"too old":       {"novel: 1\nversion: 2\nmin_version: 1.10", "novel: 1", tooOld},
		"for a pack":    {"novel: 1\nmin_version: 1.0", "min_version: 1.10", tooOld},
		"not a version": {"min_version: latest", "version: 1", "a version such as 1.4"},
	} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			for folder, content := range map[string]string{".flowgate": "packs: [shared]\ndefault: checklist\n" + test.config, "shared": test.pack} {
				if err := os.Mkdir(filepath.Join(root, folder), 0o755); err != nil {
					t.Fatal(err)
				}
				if err := os.WriteFile(filepath.Join(root, folder, "config.yaml"), []byte(content+"\n"), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			for _, line := range []string{"validate", "start checklist --dry-run", "hook claude"} {
				command := exec.Command(released, strings.Fields(line)...)
				command.Dir, command.Env = root, clitest.Env(t.TempDir())
				command.Stdin = strings.NewReader(`{"hook_event_name": "UserPromptSubmit", "session_id": "one", "prompt": "go"}`)
				output, _ := command.CombinedOutput()
				said := string(output)
				if !strings.Contains(said, test.want) || strings.Contains(said, "config.yaml") != (test.want != "") {
					t.Errorf("%s said %q, want %q", line, said, test.want)
				}
				if test.want == tooOld && (!strings.Contains(said, "go install") || strings.Contains(said, "novel") || strings.Contains(said, "is version 2")) {
					t.Errorf("%s said %q, want only how to upgrade", line, said)
				}
				if test.want != "" && line == "hook claude" && !strings.Contains(said, "systemMessage") {
					t.Errorf("the hook did not tell the person: %q", said)
				}
			}
		})
	}
}
