package testrun

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/flowgate/flowgate/internal/process"
	"github.com/flowgate/flowgate/internal/shell"
)

// hidden tells which streams of a call go to a file or a program, and not to us.
type hidden struct {
	stdout, stderr bool
	// split is true when the two reach us by different ways, and so out of order.
	split bool
}

// instrument gives the line with the options that make its runners report.
func (p *plan) instrument(line, dir string) string { return p.rewrite(line, dir, hidden{}).String() }

func (p *plan) rewrite(line, dir string, h hidden) *rewrite {
	w := walker{p, &rewrite{text: line}}
	// Of a line that does not parse, the shell has the last word.
	if file, err := syntax.NewParser().Parse(strings.NewReader(line), ""); err == nil {
		w.visit(&dir, h, file.Stmts...)
	}
	return w.line
}

// walker finds the runners of a line, and clears the way for what they print.
type walker struct {
	plan *plan
	line *rewrite
}

func (w walker) visit(dir *string, outer hidden, stmts ...*syntax.Stmt) {
	for _, stmt := range stmts {
		if stmt == nil {
			continue
		}
		h, runners := w.redirected(stmt, outer), w.plan.runners
		switch command := stmt.Cmd.(type) {
		case *syntax.CallExpr:
			c := call{nodes: command.Args, dir: *dir, hidden: h, line: w.line}
			for _, arg := range command.Args {
				c.words = append(c.words, value(w.line.source(arg)))
			}
			if c.word(0) == "cd" {
				*dir = process.From(*dir, c.word(1))
			} else if len(c.words) > 0 {
				w.plan.recognise(c)
			}
		case *syntax.BinaryCmd:
			if isPipe(command) {
				stages := stagesOf(stmt, stmt.Pos())
				for len(stages) > 0 && !w.pipeline(stages, stmt.Negated, *dir, h) {
					stages = stages[1:]
				}
			} else {
				w.visit(dir, h, command.X, command.Y)
			}
		case *syntax.TimeClause:
			w.visit(dir, h, command.Stmt)
		case *syntax.Block:
			w.visit(dir, h, command.Stmts...)
		case *syntax.Subshell:
			w.visit(new(*dir), h, command.Stmts...)
		}
		if w.plan.runners > runners {
			w.keepOutput(stmt)
		}
	}
}

// redirected adds a statement's own redirections to h.
func (w walker) redirected(stmt *syntax.Stmt, h hidden) hidden {
	for _, r := range stmt.Redirs {
		second := r.N != nil && r.N.Value == "2"
		switch {
		case w.discards(r):
		case r.Op == syntax.RdrAll || r.Op == syntax.AppAll:
			h.stdout, h.stderr = true, true
		case r.Op == syntax.DplOut && second && r.Word.Lit() == "1":
			h.stderr, h.split = h.stdout, false
		case isOutput(r) && second:
			h.stderr = true
		case isOutput(r) && (r.N == nil || r.N.Value == "1"):
			h.stdout = true
		}
	}
	return h
}

func isOutput(r *syntax.Redirect) bool {
	return slices.Contains([]syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll}, r.Op)
}

func (w walker) discards(r *syntax.Redirect) bool {
	return isOutput(r) && value(w.line.source(r.Word)) == "/dev/null"
}

// keepOutput takes out the redirections that throw output away.
func (w walker) keepOutput(stmt *syntax.Stmt) {
	for _, r := range stmt.Redirs {
		if w.discards(r) {
			w.line.put(r.Pos(), r.End(), "")
		}
	}
}

func isPipe(c *syntax.BinaryCmd) bool { return c.Op == syntax.Pipe || c.Op == syntax.PipeAll }

// stage is a statement of a pipeline, with the place of the pipe before it.
type stage struct {
	*syntax.Stmt
	pipe syntax.Pos
}

func stagesOf(stmt *syntax.Stmt, pipe syntax.Pos) []stage {
	if command, ok := stmt.Cmd.(*syntax.BinaryCmd); ok && isPipe(command) {
		return append(stagesOf(command.X, pipe), stagesOf(command.Y, command.OpPos)...)
	}
	return []stage{{stmt, pipe}}
}

// passesOn reports whether a stage is one of the programs and prints to its own output.
func (w walker) passesOn(s stage, programs ...string) bool {
	command, ok := s.Cmd.(*syntax.CallExpr)
	return ok && len(command.Args) > 0 && slices.Contains(programs, command.Args[0].Lit()) &&
		!slices.ContainsFunc(s.Redirs, func(r *syntax.Redirect) bool { return r.Op != syntax.DplOut && !w.discards(r) })
}

// pipeline reports whether the first stage has a runner, and if so makes that
// count as it does without the pipe.
func (w walker) pipeline(stages []stage, negated bool, dir string, outer hidden) bool {
	head, rest := stages[0], stages[1:]
	// Stages that only shorten the output for a reader are taken out.
	shortens := func(s stage) bool { return w.passesOn(s, "head", "tail", "cat", "grep", "egrep", "less", "more") }
	copies := func(s stage) bool { return w.passesOn(s, "tee") }
	open := (!negated || len(rest) == 0) && !slices.ContainsFunc(rest, func(s stage) bool { return !shortens(s) && !copies(s) })
	h := outer
	h.stdout, h.split = h.stdout || !open, open && slices.ContainsFunc(rest, copies)

	runners := w.plan.runners
	w.visit(new(dir), h, head.Stmt)
	if found := w.plan.runners > runners; !found || negated {
		return found
	}
	if !open || h.split {
		// The pipeline's exit code is that of its last stage.
		w.line.edits = slices.Insert(w.line.edits, 0, edit{int(head.Pos().Offset()), int(head.Pos().Offset()), "( ( "})
		file := shell.Quote(filepath.ToSlash(w.plan.pipedCodeFile()))
		w.line.put(rest[0].pipe, rest[0].pipe, " ) || ( code=$?; echo $code >"+file+"; exit $code ) ) ")
	}
	for _, s := range rest {
		if open && shortens(s) {
			end := s.Cmd.End()
			for _, r := range s.Redirs {
				if r.End().After(end) {
					end = r.End()
				}
			}
			w.line.put(s.pipe, end, "")
		} else if open {
			w.keepOutput(s.Stmt)
		}
	}
	return true
}

func (p *plan) pipedCodeFile() string { return filepath.Join(p.scratch, "code") }

// pipedCode gives the exit code of a runner that failed at the head of a pipeline, or 0.
func (p *plan) pipedCode() int {
	data, _ := os.ReadFile(p.pipedCodeFile())
	code, _ := strconv.Atoi(strings.TrimSpace(string(data)))
	return code
}
