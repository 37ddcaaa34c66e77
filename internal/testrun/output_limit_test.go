package testrun

import (
	"fmt"
	"strings"
	"testing"
)

func TestOutputPastTheLimitIsOnlyATail(t *testing.T) {
	read := 0
	p := &plan{scratch: "scratch", found: &findings{byTest: true}, readers: []reader{func(line string) string { read++; return line }}}
	out := &output{plan: p, lines: maxLines - 1}
	for i := range 100 {
		fmt.Fprintln(out, "line", i)
	}
	out.finish()
	if tail := out.tail.String(); read > 3 || !strings.HasSuffix(tail, "line 99") {
		t.Errorf("%d lines were read, and the tail is %q", read, tail)
	}
	if len(p.found.crashes) == 0 || !strings.Contains(strings.Join(p.found.notes, ""), "limit of 5000000 lines") {
		t.Errorf("the results are not in doubt: %+v", p.found)
	}
}
