package shell

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Step is one of the statements that a line joins with &&, semicolons or line ends.
type Step struct {
	// Dir is the folder that it runs in, in the form of Line.Writes.
	Dir string
	// Text is the same for statements that differ only in spacing, comments,
	// the quoting of plain words, or where their output goes unsaved.
	Text string
	// Proven is set if the line can succeed only when this step does, and no later step names a file to write.
	Proven bool
}

// Steps splits a line, leaving out each cd. It gives none for a line that cannot be read.
func Steps(line string) []Step {
	s := newScope(nil)
	file, err := s.parse(line)
	if err != nil {
		return nil
	}
	var steps []Step
	provenFrom := 0
	for _, chain := range file.Stmts {
		provenFrom = len(steps)
		for _, stmt := range links(chain) {
			dir, calls := s.dir, len(s.Calls)
			s.Writes, s.HiddenWrites, s.written = nil, false, map[string]bool{}
			if s.stmt(stmt, ""); s.Unread != nil {
				return nil
			}
			if len(s.Writes) > 0 || s.HiddenWrites {
				provenFrom = len(steps)
			}
			if _, isCall := stmt.Cmd.(*syntax.CallExpr); isCall && len(s.Calls) == calls+1 && s.Calls[calls].Program() == "cd" {
				continue
			}
			step := Step{Dir: dir.text, Text: spell(stmt)}
			if dir.unknown {
				step.Dir = "$PWD"
			}
			steps = append(steps, step)
		}
	}
	for i := provenFrom; i < len(steps); i++ {
		steps[i].Proven = true
	}
	return steps
}

// links gives the statements of a chain of &&.
func links(stmt *syntax.Stmt) []*syntax.Stmt {
	if both, ok := stmt.Cmd.(*syntax.BinaryCmd); ok && both.Op == syntax.AndStmt && !stmt.Background && !stmt.Negated && len(stmt.Redirs) == 0 {
		return append(links(both.X), links(both.Y)...)
	}
	return []*syntax.Stmt{stmt}
}

func spell(stmt *syntax.Stmt) string {
	bare := *stmt
	bare.Redirs = slices.DeleteFunc(slices.Clone(stmt.Redirs), func(redirect *syntax.Redirect) bool {
		return redirect.Op == syntax.DplOut || redirect.Op != syntax.RdrIn && redirect.Word.Lit() == "/dev/null"
	})
	var printed strings.Builder
	_ = syntax.NewPrinter(syntax.SingleLine(true)).Print(&printed, &bare) // A Builder takes everything.
	words, _ := Words(printed.String())
	return cmp.Or(Call{Words: words}.String(), printed.String())
}
