package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// anyName stands for what find or xargs will put into a command.
const anyName = "${1}"

const findRuns = "-exec -execdir -ok -okdir"

// find follows the commands that find runs.
func (s *scope) find(words []word) {
	for from := 0; ; {
		start := slices.IndexFunc(words[from:], func(w word) bool { return among(w.text, findRuns) })
		if start < 0 {
			return
		}
		start += from
		command := words[start+1:]
		if end := slices.IndexFunc(command, func(w word) bool { return among(w.text, "; +") }); end >= 0 {
			command = command[:end]
		}
		s.subshell().callOnEach(reached(texts(words[:start])), command, []string{"{}"})
		from = start + 1 + len(command)
	}
}

// printedByFind gives the paths that a statement prints, if it is a find that
// prints nothing else.
func (s *scope) printedByFind(stmt *syntax.Stmt) []string {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) == 0 || call.Args[0].Lit() != "find" {
		return nil
	}
	words := texts(s.fields(call.Args[1:]))
	if last := len(words) - 1; last >= 0 && among(words[last], "-print -print0") {
		words = words[:last]
	} else if start := slices.IndexFunc(words, beginsExpression); start >= 0 {
		// The print that is implied applies to the whole expression.
		words = slices.Concat(words[:start], []string{"("}, words[start:], []string{")"})
	}
	if slices.ContainsFunc(words, func(w string) bool { return among(w, findRuns+" -print -print0 -printf -ls") }) {
		return nil
	}
	return reached(words)
}

// callOnEach reads a command once for each path, which takes the place of the
// marks, or with no mark comes last.
func (s *scope) callOnEach(paths []string, command []word, marks []string) {
	if len(paths) > 1 {
		if s.rereads += len(paths); s.rereads > maxRereads/2 {
			paths = []string{anyName}
		}
	}
	for _, name := range paths {
		words := vary(command, marks, name)
		if len(marks) == 0 {
			words = append(words, word{text: name, unknown: true})
		}
		s.subshell().call(words, "")
	}
}

func beginsExpression(word string) bool { return strings.HasPrefix(word, "-") || among(word, "( !") }

// reached tells what is known of the paths that get to the end of find's
// arguments: "web/${1}/dist" for `web -name dist`.
func reached(words []string) []string {
	for len(words) > 0 && among(words[0], "-H -L -P -E -x -s") {
		words = words[1:]
	}
	start := slices.IndexFunc(words, beginsExpression)
	if start < 0 {
		start = len(words)
	}
	roots, expression := words[:start], words[start:]
	if len(roots) == 0 {
		roots = []string{"."}
	}
	names := []string{""}
	if branches := branchesOf(expression); branches != nil {
		if required := requiredNames(branches[len(branches)-1], 0); required != nil {
			names = required
		}
	}
	var paths []string
	for _, root := range roots[:min(len(roots), maxRereads)] {
		for _, name := range names[:min(len(names), maxRereads)] {
			paths = append(paths, path.Join(root, anyName, name))
		}
	}
	return paths
}

// branchesOf splits an expression at each -o outside brackets. It gives nil
// if a bracket stays open.
func branchesOf(expression []string) [][]string {
	var branches [][]string
	from := 0
	for i := 0; i < len(expression); i++ {
		switch expression[i] {
		case "(":
			if i = closingBracket(expression, i); i < 0 {
				return nil
			}
		case "-o", "-or", ",":
			branches, from = append(branches, expression[from:i]), i+1
		}
	}
	return append(branches, expression[from:])
}

func closingBracket(words []string, open int) int {
	depth := 0
	for i := open; i < len(words); i++ {
		switch words[i] {
		case "(":
			depth++
		case ")":
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// requiredNames gives the names of which a path must have one to pass all the
// tests, or nil if it may have any.
func requiredNames(tests []string, depth int) []string {
	const deepest = 4
	for i := 0; i < len(tests) && depth < deepest; i++ {
		negated := i > 0 && among(tests[i-1], "! -not")
		if among(tests[i], "-name -iname") && !negated && i+1 < len(tests) && !strings.Contains(tests[i+1], "/") && tests[i+1] != ".." {
			return tests[i+1 : i+2]
		}
		if tests[i] != "(" {
			continue
		}
		end := closingBracket(tests, i)
		var all []string
		for _, branch := range branchesOf(tests[i+1 : end]) {
			names := requiredNames(branch, depth+1)
			if all = append(all, names...); names == nil {
				all = nil
				break
			}
		}
		if i = end; all != nil && !negated {
			return all
		}
	}
	return nil
}
