package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowgate/flowgate/internal/clitest"
)

// The guide is followed in an empty folder: a block that names a file is
// saved, and each "$ " line is run. UPDATE_SCRIPTS=1 rewrites the output.
func TestGuide(t *testing.T) {
	const page = "../../docs/guide.md"
	written, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	project, env, commands := t.TempDir(), clitest.Env(t.TempDir()), 0
	blocks := regexp.MustCompile("(?s)```(?:console|yaml file=(\\S+))\n(.*?)```")
	followed := blocks.ReplaceAllStringFunc(string(written), func(block string) string {
		match := blocks.FindStringSubmatch(block)
		if match[1] != "" {
			path := filepath.Join(project, match[1])
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(match[2]), 0o666)); err != nil {
				t.Fatal(err)
			}
			return block
		}
		session := "```console\n"
		for line := range strings.Lines(match[2]) {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				shell := exec.Command("sh", "-c", command)
				shell.Dir, shell.Env = project, env
				output, _ := shell.CombinedOutput() // some are meant to fail, and say so
				session, commands = session+line+string(output), commands+1
			}
		}
		return session + "```"
	})
	if commands == 0 {
		t.Fatal("the guide has no commands")
	}
	if os.Getenv("UPDATE_SCRIPTS") != "" {
		if err := os.WriteFile(page, []byte(followed), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(string(written), followed); diff != "" {
		t.Errorf("%s (-written +printed); UPDATE_SCRIPTS=1 rewrites it:\n%s", page, diff)
	}
}
