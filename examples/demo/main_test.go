package main

import (
	"os"
	"strings"
	"testing"
)

// The README quotes the demonstration, so each quoted line must be in it.
func TestDemoPrintsWhatTheReadmeShows(t *testing.T) {
	var out strings.Builder
	if err := demo("", &out); err != nil {
		t.Fatalf("%v\n%s", err, out.String())
	}
	if refusals := strings.Count(out.String(), "REFUSED"); refusals != 4 {
		t.Errorf("%d refusals, want 4:\n%s", refusals, out.String())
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
	for line := range strings.Lines(quoted) {
		if line != "...\n" && !strings.Contains(out.String(), line) {
			t.Errorf("the README shows %q, which the demonstration does not print", line)
		}
	}
}
