package clienttest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

const (
	toolsVariable    = "FLOWGATE_TEST_TOOLS"
	isolatedVariable = "FLOWGATE_TEST_ISOLATED"
	binVariable      = "FLOWGATE_TEST_BIN"
)

// Main is the TestMain of a package that runs clients. It builds flowgate, and
// moves the tests into isolation.
func Main(m *testing.M) {
	code, err := run(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, "cannot set up the real clients:", err)
		code = 1
	}
	os.Exit(code)
}

func run(m *testing.M) (int, error) {
	if os.Getenv(toolsVariable) == "" {
		return m.Run(), nil // Each test skips itself.
	}
	if os.Getenv(isolatedVariable) != "" {
		if err := settleIn(); err != nil {
			return 0, err
		}
		isolated = true
		return m.Run(), nil
	}
	bin, err := os.MkdirTemp("", "flowgate-bin")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(bin)
	build := exec.Command("go", "build", "-o", bin+string(filepath.Separator), "github.com/flowgate/flowgate/cmd/flowgate")
	if output, err := build.CombinedOutput(); err != nil {
		return 0, fmt.Errorf("build flowgate: %w\n%s", err, output)
	}
	if err := os.Setenv(binVariable, bin); err != nil {
		return 0, err
	}
	return isolate()
}

// isolated is set once the process has no network.
var isolated bool

// clientPath finds an installed client, or skips the test.
func clientPath(t *testing.T, name string) string {
	t.Helper()
	tools := os.Getenv(toolsVariable)
	if tools == "" {
		t.Skipf("it needs the real %s client: run .ci/run, or set %s to a folder and run .ci/install-clients", name, toolsVariable)
	}
	if !isolated {
		t.Fatal("a client must not run with a network: call clienttest.Main from TestMain")
	}
	path := filepath.Join(tools, "clients", "node_modules", ".bin", name)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%v; run .ci/install-clients", err)
	}
	return path
}
