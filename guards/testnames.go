package guards

import (
	"regexp"
	"strings"
	"sync"

	"github.com/flowgate/flowgate/engine/flow"
)

// testName gives the name by which a runner selects the test of an id. An id is
// "file::name", or ends in ".name" or "#name". A case in brackets may follow.
func testName(_ flow.Scope, id string) (string, error) {
	_, name, scoped := strings.Cut(id, "::")
	if !scoped {
		name = id
	}
	if name, _, _ = strings.Cut(name, "["); !scoped {
		name = name[strings.LastIndexAny(name, ".#")+1:]
	}
	return name, nil
}

// hasTest looks for the last word of a test's name, so that it needs to know no
// language, and finds a test whose title is put together from nested blocks.
func hasTest(scope flow.Scope, name string, patterns []string) (bool, error) {
	name, _, _ = strings.Cut(name, "[")
	name, _, _ = strings.Cut(name, "/")
	name = strings.TrimRight(name, ":. ")
	word := name[strings.LastIndexAny(name, ":. ")+1:]
	if word == "" {
		return false, nil
	}
	pattern := regexp.QuoteMeta(strings.ToValidUTF8(word, "\uFFFD"))
	if !strings.ContainsFunc(word, func(r rune) bool { return !strings.ContainsRune(wordLetters, r) }) {
		pattern = `\b` + pattern + `\b`
	}
	found, err := grep(scope, pattern, patterns)
	return len(found) > 0, err
}

const wordLetters = "_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

var testCommand = sync.OnceValue(func() *regexp.Regexp {
	const task = `\b(go|cargo|npm|pnpm|yarn|bun|deno|node|make|mvnw?|gradlew?|dotnet|mix) [^|;&]*\btest\b`
	const runner = `(^|[;&/]|-m|npx|run|exec) *(pytest|unittest|vitest|jest|rspec)( |$)`
	return regexp.MustCompile(task + "|" + runner)
})

// runsTests reports whether a shell line seems to start a well-known test runner.
func runsTests(_ flow.Scope, line string) (bool, error) {
	// The first test spares most calls the pattern.
	return (strings.Contains(line, "est") || strings.Contains(line, "rspec")) && testCommand().MatchString(line), nil
}
