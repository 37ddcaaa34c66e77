// Package clitest runs script tests against the built flowgate binary.
//
// Scripts are testscript files. Each runs in a folder of its own, with a home,
// a git identity and an environment built from nothing, and has these verbs:
//
//	code N COMMAND...        run a command that must exit with N
//	hook [FLAGS] EVENT ARG   send Claude Code's payload for an event
//	edit [FLAGS] PATH TEXT   write a file as an agent does: before, write, after
//	bash [FLAGS] LINE        run a shell line as an agent does
//	person LINE              run a shell line as the person does, with no hook and apart in time from any call
//	at PATTERN               the run's path, status and outcome must match
//	repo                     make the folder a git repository, with all in it committed
//	await FILE               wait until a file exists
//	age DAYS                 make all that flowgate has stored that old
//
// EVENT is start [SOURCE], end [REASON], prompt TEXT, stop, read PATH,
// write PATH, shell LINE, subagent-start, subagent-stop, show-plan TEXT or
// accept-plan TEXT. FLAGS are -session=ID (one by default), -agent=TYPE, and
// -with=JSON for more members of the payload. In TEXT, \n is a new line.
// A hook's reply becomes stdout as lines that begin "block:", "deny:", "ask:",
// "context:" or "person:". With HOOK_FLAGS=--user the hooks are the person's own.
//
// The condition [full] holds in the full suite: see internal/testsize.
package clitest

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/flowgate/flowgate/internal/testsize"
)

var binDir string

// Main builds flowgate and runs a package's tests. Call it from TestMain.
func Main(m *testing.M) {
	dir, err := os.MkdirTemp("", "flowgate-bin")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	binDir = dir
	code := 1
	// Debug information would more than double the cost of the link.
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", dir, "github.com/flowgate/flowgate/cmd/flowgate")
	if output, err := build.CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "cannot build flowgate: %v\n%s", err, output)
	} else {
		code = m.Run()
	}
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

// Binary is the path of the flowgate that Main built.
func Binary() string { return filepath.Join(binDir, "flowgate") }

// Env is a whole environment for a process whose home is the given folder.
func Env(home string) []string {
	return []string{
		"PATH=" + binDir + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + home, "XDG_CONFIG_HOME=" + filepath.Join(home, ".config"), "TMPDIR=" + home, "TZ=UTC",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
}

// Scripts runs every script in a folder. They find this repository in $REPO.
func Scripts(t *testing.T, dir string) {
	t.Helper()
	goEnv, err := exec.Command("go", "env", "GOMOD", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	module, cache, _ := strings.Cut(strings.TrimSpace(string(goEnv)), "\n")
	// rustup's cargo finds its toolchain through the real home.
	rustup := cmp.Or(os.Getenv("RUSTUP_HOME"), filepath.Join(os.Getenv("HOME"), ".rustup"))
	testscript.Run(t, testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		UpdateScripts:       os.Getenv("UPDATE_SCRIPTS") != "",
		Condition:           condition,
		Setup: func(env *testscript.Env) error {
			// The home lies outside the script's folder, which is the project.
			env.Vars = append(env.Vars, Env(t.TempDir())...)
			env.Vars = append(env.Vars, "REPO="+filepath.Dir(module), "GOCACHE="+cache, "RUSTUP_HOME="+rustup, "FLOWGATE_TEST_TOOLS="+os.Getenv("FLOWGATE_TEST_TOOLS"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"code": code, "hook": hook, "edit": edit, "bash": bash, "at": at, "repo": repo, "await": await, "person": person, "age": age,
		},
	})
}

func condition(name string) (bool, error) {
	if name != "full" {
		return false, fmt.Errorf("unknown condition %q", name)
	}
	return testsize.Full(), nil
}

func code(ts *testscript.TestScript, _ bool, args []string) {
	if len(args) < 2 {
		ts.Fatalf("usage: code N COMMAND...")
	}
	got := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit code %d, want %s", got, args[0])
	}
}

func repo(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(ts.Exec("sh", "-c", "git init -q -b main && git add -A && git commit -q --allow-empty -m start"))
}

func await(ts *testscript.TestScript, _ bool, args []string) {
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(10 * time.Millisecond) {
		if _, err := os.Stat(ts.MkAbs(args[0])); err == nil {
			return
		}
	}
	ts.Fatalf("%s never appeared", args[0])
}

// person keeps its distance from tool calls, since a file system's clock is coarse.
func person(ts *testscript.TestScript, _ bool, args []string) {
	const apart = 30 * time.Millisecond
	time.Sleep(apart)
	ts.Check(ts.Exec("sh", "-ec", args[0]))
	time.Sleep(apart)
}
