package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/flowgate/flowgate/internal/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m) }

// The flow refuses a stop once b.go exists, or if the recorded `touch` was run.
func TestLogsArePlayedThroughTheHooks(t *testing.T) {
	flow, err := filepath.Abs("testdata/held.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := playAll(&out, clitest.Binary(), flow, true, []string{"testdata"}); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`claude.jsonl, turn 2 \(no edit\)\n  deny at PreToolUse Bash .*git push`,
		`codex.jsonl, turn 1 \(edits\)\n  block at Stop\n(?s:.*)b\.go`,
		`turns: 3\nturns that edit: 2; interrupted: 1 \(50.0%\), by 1 interruption\n`,
		`other turns: 1; interrupted: 1 \(100.0%\), by 1 interruption\n`,
		`suite runs per editing turn: median 1, maximum 1\n`,
		`context bytes per editing turn: median [1-9]`,
	} {
		if !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("no %s in:\n%s", want, &out)
		}
	}
}

func TestAMissingFlowIsAnError(t *testing.T) {
	var out strings.Builder
	if err := playAll(&out, clitest.Binary(), "nosuch", false, []string{"testdata"}); err == nil || !strings.Contains(err.Error(), "nosuch") {
		t.Errorf("got %v and %s", err, &out)
	}
}

func TestAnEditIsAStandInLineOrItsRecordedText(t *testing.T) {
	for withText, want := range map[bool]string{false: "one\n\nstand-in\n", true: "two\n"} {
		p := project{root: t.TempDir(), withText: withText}
		if err := errors.Join(p.write("a.go", "one\n"), p.apply(edit{path: "a.go", old: "one", new: "two"})); err != nil {
			t.Fatal(err)
		}
		if got, _ := os.ReadFile(filepath.Join(p.root, "a.go")); string(got) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
