package main

import (
	"os"
	"strings"
	"testing"
)

// The README quotes the demonstration, so each passage between the lines of
// "..." must be in it, whole and in order.
func TestDemoPrintsWhatTheReadmeShows(t *testing.T) {
	var out strings.Builder
	if err := demo("", &out); err != nil {
		t.Fatalf("%v\n%s", err, out.String())
	}
	if refusals := strings.Count(out.String(), "REFUSED"); refusals != 1 {
		t.Errorf("%d refusals, want 1:\n%s", refusals, out.String())
	}
	readme, err := os.ReadFile("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	_, quoted, found := strings.Cut(string(readme), "```text\n")
	if !found {
		t.Fatal("the README quotes no output")
	}
	quoted, _, _ = strings.Cut(quoted, "```")
	rest := out.String()
	for passage := range strings.SplitSeq(quoted, "...\n") {
		if _, rest, found = strings.Cut(rest, passage); !found {
			t.Fatalf("the README shows\n%s\nbut the demonstration prints\n%s", passage, out.String())
		}
	}
}
