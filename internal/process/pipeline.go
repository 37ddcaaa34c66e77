package process

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/flowgate/flowgate/internal/shell"
)

// maskedPipeline is one whose last stages only pass output on, and so hide the
// exit code of the stage that does the work, as in `sh check.sh | tee log`.
// The shell's pipefail is no cure: dash lacks it, and it would fail
// `grep x f | wc -l` and `seq 1000000 | head -1`.
type maskedPipeline struct {
	// These are offsets in the line. The work lies from start to pipe, and the
	// stages that pass its output on from rest to end.
	start, pipe, rest, end uint
	// cuts is true if a stage may leave before it has read everything.
	cuts bool
}

// maskedPipelines finds those of a line. It passes over conditions, negations,
// substitutions, functions and background jobs, whose exit code is the line's own
// business.
func maskedPipelines(line string) []maskedPipeline {
	if !strings.Contains(line, "|") || strings.Contains(line, "pipefail") || strings.Contains(line, "PIPESTATUS") {
		return nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return nil // The shell has the last word on it.
	}
	var found []maskedPipeline
	var visit func(stmts ...*syntax.Stmt)
	visit = func(stmts ...*syntax.Stmt) {
		for _, stmt := range stmts {
			if stmt == nil || stmt.Negated || stmt.Background {
				continue
			}
			if masked, work := splitPipeline(stmt); work != nil {
				found = append(found, masked)
				visit(work)
			} else {
				visit(deciding(stmt.Cmd)...)
			}
		}
	}
	visit(file.Stmts...)
	return found
}

// deciding gives the statements whose exit code can become the command's.
func deciding(command syntax.Command) (stmts []*syntax.Stmt) {
	switch c := command.(type) {
	case *syntax.BinaryCmd:
		if !isPipe(c) {
			stmts = append(stmts, c.X)
		}
		return append(stmts, c.Y)
	case *syntax.Block:
		return c.Stmts
	case *syntax.Subshell:
		return c.Stmts
	case *syntax.ForClause:
		return c.Do
	case *syntax.WhileClause:
		return c.Do
	case *syntax.IfClause:
		for ; c != nil; c = c.Else {
			stmts = append(stmts, c.Then...)
		}
	case *syntax.CaseClause:
		for _, item := range c.Items {
			stmts = append(stmts, item.Stmts...)
		}
	}
	return stmts
}

func isPipe(c *syntax.BinaryCmd) bool { return c.Op == syntax.Pipe || c.Op == syntax.PipeAll }

// splitPipeline gives no work unless the statement is a masked pipeline.
func splitPipeline(stmt *syntax.Stmt) (masked maskedPipeline, work *syntax.Stmt) {
	masked.start = stmt.Pos().Offset()
	if timed, ok := stmt.Cmd.(*syntax.TimeClause); ok && timed.Stmt != nil && !timed.Stmt.Negated {
		stmt = timed.Stmt
	}
	for {
		pipe, ok := stmt.Cmd.(*syntax.BinaryCmd)
		if !ok || !isPipe(pipe) {
			break
		}
		program := firstWord(pipe.Y)
		if !slices.Contains([]string{"tee", "cat", "head", "tail"}, program) {
			stmt = pipe.Y
			break
		}
		if work == nil {
			masked.end = lastOffset(pipe.Y)
		}
		masked.pipe, masked.rest = pipe.OpPos.Offset(), pipe.Y.Pos().Offset()
		masked.cuts = masked.cuts || program == "head"
		stmt, work = pipe.X, pipe.X
	}
	// A search exits 1 when it finds nothing, which is often the good news, and
	// `tail -f` ends only if it sees for itself that its reader has left.
	if firstWord(stmt) == "tail" || slices.ContainsFunc(programWords(stmt), func(word string) bool {
		return slices.Contains([]string{"grep", "egrep", "fgrep", "rg"}, word)
	}) {
		return masked, nil
	}
	return masked, work
}

// programWords gives a simple command's words without their folders.
func programWords(stmt *syntax.Stmt) (words []string) {
	if call, ok := stmt.Cmd.(*syntax.CallExpr); ok {
		for _, arg := range call.Args {
			words = append(words, path.Base(arg.Lit()))
		}
	}
	return words
}

func firstWord(stmt *syntax.Stmt) string {
	if words := programWords(stmt); len(words) > 0 {
		return words[0]
	}
	return ""
}

// lastOffset is where a stage ends, without the body of a here-document.
func lastOffset(stage *syntax.Stmt) uint {
	end := stage.Cmd.End().Offset()
	for _, redirect := range stage.Redirs {
		end = max(end, redirect.Word.End().Offset())
	}
	return end
}

// unmask rewrites a line, in plain POSIX shell, so that each of the pipelines
// ends with its work's exit code. The codes travel through files in dir, which
// leaves the line's descriptors and variables alone.
func unmask(line string, pipelines []maskedPipeline, dir string) string {
	// verdict takes the file's first code, of which 141 is death by SIGPIPE. Under
	// `set -e` work that fails leaves no code.
	const verdict = `; ( last=$?; set +e; code=; [ -f %[1]s ] && read -r code <%[1]s; : >|%[1]s; ` +
		`[ $last = 0 ] || exit $last; [ "$code" = 141 ] || exit "${code:-1}" ); }`
	inserts := map[uint]string{}
	for i, p := range pipelines {
		file := shell.Quote(filepath.ToSlash(filepath.Join(dir, strconv.Itoa(i))))
		inserts[p.start] += "{ { ( "
		inserts[p.pipe] += " ); echo $? >>" + file + "; } "
		if p.cuts {
			// Python, Node.js and make turn a closed pipe into an exit code of their own.
			// This cat meets the closed pipe before they do, and says so first.
			inserts[p.rest] += "{ cat || echo 141 >>" + file + "; } | "
		}
		inserts[p.end] = fmt.Sprintf(verdict, file) + inserts[p.end]
	}
	var out strings.Builder
	for i := range uint(len(line)) {
		out.WriteString(inserts[i])
		out.WriteByte(line[i])
	}
	return out.String() + inserts[uint(len(line))]
}
