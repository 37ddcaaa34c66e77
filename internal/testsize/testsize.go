// Package testsize is the one switch between the quick test suite, which a plain
// `go test ./...` runs, and the full one, which .ci/run does. Only what is dear by
// nature belongs behind it: outside programs, and very many cases of one kind.
package testsize

import (
	"os"
	"testing"
)

// Full reports whether the tests run at full strength.
func Full() bool { return os.Getenv("FLOWGATE_TEST_TOOLS") != "" || long() }

func long() bool { return os.Getenv("FLOWGATE_LONG") != "" }

// Pick gives one value in the quick suite and the other in the full one.
func Pick[T any](quick, full T) T {
	if Full() {
		return full
	}
	return quick
}

// Rounds is how often to repeat a fault. FLOWGATE_LONG=1 makes it ten times the full count.
func Rounds(quick, full int) int {
	if long() {
		return 10 * full
	}
	return Pick(quick, full)
}

// OnlyFull skips a test in the quick suite. The reason says what makes it dear.
func OnlyFull(t testing.TB, reason string) {
	t.Helper()
	if !Full() {
		t.Skipf("%s; .ci/run runs it, as does setting FLOWGATE_TEST_TOOLS to a folder", reason)
	}
}
