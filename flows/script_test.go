package flows_test

import (
	"testing"

	"github.com/flowgate/flowgate/internal/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m) }

// TestOnRealProjects drives the built-in flows through hook calls of the built
// binary, with real files, git and test runners.
func TestOnRealProjects(t *testing.T) { clitest.Scripts(t, "testdata/script") }
