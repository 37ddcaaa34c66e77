//go:build unix

package process

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func run(t *testing.T, s Shell) Exit {
	t.Helper()
	exit, err := s.Run()
	if err != nil {
		t.Fatal(err)
	}
	return exit
}

func TestHowALineEnds(t *testing.T) {
	t.Setenv("GIT_INDEX_FILE", "elsewhere")
	for line, want := range map[string]Exit{
		"echo $CI $FLOWGATE $GIT_INDEX_FILE; cat; echo err >&2": {Tail: "1 off\nerr"},
		"exit 3":     {Code: 3},
		"kill -9 $$": {Code: 137},
		`printf '\033[31mred\033[0m\r\n\n10%%\r100%%\n\377\a'`: {Tail: "red\n100%\n\ufffd"},
	} {
		if got := run(t, Shell{Line: line, Dir: t.TempDir()}); got != want {
			t.Errorf("%s: got %+v, want %+v", line, got, want)
		}
	}
}

func TestATimeoutEndsTheWholeGroup(t *testing.T) {
	dir := t.TempDir()
	pipe := filepath.Join(dir, "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	// The pipe reaches its end only when every process that holds it is gone.
	ended := make(chan error)
	go func() {
		_, err := os.ReadFile(pipe)
		ended <- err
	}()
	exit := run(t, Shell{Line: "exec 3> pipe; (trap '' TERM; sleep 600) & wait", Dir: dir, Timeout: time.Second})
	if !exit.TimedOut || exit.Code != CodeTimedOut || !strings.Contains(exit.Tail, "after 1s") {
		t.Errorf("got %+v", exit)
	}
	select {
	case <-ended:
	case <-time.After(time.Minute):
		t.Error("a grandchild outlived the timeout")
	}
}

func TestAServerLeftRunningDoesNotHoldTheResult(t *testing.T) {
	exit := run(t, Shell{Line: "sleep 600 & echo $!", Dir: t.TempDir(), Timeout: time.Minute})
	pid, err := strconv.Atoi(exit.Tail)
	if err != nil || exit.Code != 0 {
		t.Fatalf("got %+v", exit)
	}
	if err := syscall.Kill(pid, syscall.SIGKILL); err != nil {
		t.Errorf("the server did not stay: %v", err)
	}
}

func TestADetachedProgramKeepsNoInheritedPipe(t *testing.T) {
	ends := make([]int, 2)
	if err := syscall.Pipe(ends); err != nil { // Unlike os.Pipe, it stays open across exec.
		t.Fatal(err)
	}
	dir := t.TempDir()
	ended, err := Detach([]string{"sh", "-c", "for i in $(seq 600); do [ -e stop ] && exit; sleep 0.1; done; touch late"}, dir)
	if err != nil {
		t.Fatal(err)
	}
	_ = syscall.Close(ends[1])
	_, _ = io.Copy(io.Discard, os.NewFile(uintptr(ends[0]), "pipe"))
	if err := os.WriteFile(filepath.Join(dir, "stop"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	<-ended
	if _, err := os.Stat(filepath.Join(dir, "late")); err == nil {
		t.Error("the pipe stayed open until the program ended")
	}
}

func TestATailIsBounded(t *testing.T) {
	var tail Tail
	for i := range 100_000 {
		fmt.Fprintln(&tail, i)
	}
	fmt.Fprint(&tail, strings.Repeat("é", 1000))
	lines := strings.Split(tail.String(), "\n")
	if len(lines) != tailLines || lines[tailLines-2] != "99999" || len(lines[tailLines-1]) > tailLineBytes || len(tail.kept) > 2*tailWindow {
		t.Errorf("kept %d bytes, and gave %q", len(tail.kept), lines)
	}
}
