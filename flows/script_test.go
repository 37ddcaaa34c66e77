package flows_test

import (
	"runtime/debug"
	"testing"

	"github.com/flowgate/flowgate/internal/clitest"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(400) // The heap is small, and nearly all that a load allocates is soon garbage.
	clitest.Main(m)
}

// TestOnRealProjects drives the built-in flows through hook calls of the built
// binary, with real files, git and test runners.
func TestOnRealProjects(t *testing.T) { clitest.Scripts(t, "testdata/script") }
