package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fatih/color"
)

func TestOnlyOurOwnColoursReachTheTerminal(t *testing.T) {
	defer func(was bool) { color.NoColor = was }(color.NoColor)
	color.NoColor = false
	var shown strings.Builder
	fmt.Fprint(escaping{&shown}, bold("a\x1b[31m"), faint("b"), green("c"), yellow("d"), red("e"))
	if want := "\x1b[1ma\\u001b[31m\x1b[0m\x1b[2mb\x1b[0m\x1b[32mc\x1b[0m\x1b[33md\x1b[0m\x1b[31me\x1b[0m"; shown.String() != want {
		t.Errorf("got %q, want %q", shown.String(), want)
	}
}
