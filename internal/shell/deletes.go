package shell

import (
	"slices"
	"strings"
)

// Deleted returns, as Paths does, what a call deletes with all that is in it and
// without asking: the operands of rm -rf, and what find -delete reaches.
func (c Call) Deleted() []string {
	switch c.Program() {
	case "rm":
		if args := c.arguments(); args.has("--recursive") && args.has("--force") {
			return c.Paths()
		}
	case "rimraf":
		return c.Paths()
	case "find":
		words := c.Words[1:]
		if at := slices.Index(words, "-delete"); at >= 0 && !onlyEmpty(words[:at]) {
			return c.paths(reached(words[:at]))
		}
	}
	return nil
}

func onlyEmpty(expression []string) bool {
	return slices.Contains(expression, "-empty") && !slices.ContainsFunc(expression, func(w string) bool { return among(w, "! -not -o -or ,") })
}

// IsFresh reports whether a path is one that mktemp made, or lies in one.
func IsFresh(path string) bool { return slices.Contains(strings.Split(path, "/"), freshName) }

// AsGlob turns a path that find reaches into a pattern. It is not known if any
// other part is left to a run.
func AsGlob(path string) (pattern string, known bool) {
	pattern = strings.ReplaceAll(path, anyName, "**")
	return pattern, !strings.Contains(pattern, "$")
}
