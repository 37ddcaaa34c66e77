// Package process runs shell lines so that they can neither wait for a person
// nor outlive their time.
package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// defaultTimeout ends a line that sets no limit of its own.
const defaultTimeout = 300 * time.Second

// The exit codes that shells and timeout(1) have made customary.
const (
	CodeTimedOut      = 124
	CodeNotExecutable = 126
	CodeNotFound      = 127
)

// CleanupGrace lets a command that is being ended remove its containers and temporary files.
const CleanupGrace = 300 * time.Millisecond

// ParentVariable is set in the environment of a line that flowgate waits for. A
// flowgate that finds it there knows not to wait for its own parent.
const ParentVariable = "FLOWGATE_PARENT"

// ErrInterrupted tells that this process was asked to end while a line ran.
var ErrInterrupted = errors.New("interrupted")

// Shell is a line to run.
type Shell struct {
	Line    string
	Dir     string
	Env     []string // NAME=value, over the inherited environment
	Timeout time.Duration
	// Output, if set, also gets all that is printed, on either stream, and the
	// reason when the line is not started or is cut short.
	Output io.Writer
}

// Exit is how a line ended.
type Exit struct {
	Code     int
	TimedOut bool
	Tail     string
}

// Run runs the line to its end. A line that cannot be started ends with
// CodeNotFound, so the only error is ErrInterrupted. A failure counts even
// when the output is piped to tee, cat, head or tail.
func (s Shell) Run() (Exit, error) {
	var tail Tail
	var output io.Writer = &tail
	if s.Output != nil {
		output = io.MultiWriter(&tail, s.Output)
	}
	if info, err := os.Stat(s.Dir); err != nil || !info.IsDir() {
		fmt.Fprintf(output, "cannot run in %s: there is no such folder", s.Dir)
		return Exit{Code: CodeNotFound, Tail: tail.String()}, nil
	}
	if s.Timeout <= 0 {
		s.Timeout = defaultTimeout
	}
	if pipelines := maskedPipelines(s.Line); len(pipelines) > 0 {
		codes, err := os.MkdirTemp("", "flowgate-codes-")
		if err != nil {
			fmt.Fprint(output, err)
			return Exit{Code: CodeNotFound, Tail: tail.String()}, nil
		}
		defer os.RemoveAll(codes)
		s.Line = unmask(s.Line, pipelines, codes)
	}
	// The line has a process group of its own, which a signal to ours misses.
	interrupt, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	watchForStop(interrupt, stop)
	deadline, cancel := context.WithTimeout(interrupt, s.Timeout)
	defer cancel()

	var exit Exit
	cmd := shellCommand(deadline, s.Line)
	cmd.Dir = s.Dir
	cmd.Env = slices.Concat(WithoutRepository(cmd.Environ()), []string{"CI=1", "FLOWGATE=off"}, s.Env)
	cmd.Cancel = func() error {
		exit.TimedOut = true
		return endGroup(cmd.Process)
	}
	err := runInto(cmd, output)
	switch {
	case interrupt.Err() != nil:
		return Exit{}, ErrInterrupted
	case exit.TimedOut || errors.Is(err, context.DeadlineExceeded):
		exit.Code, exit.TimedOut = CodeTimedOut, true
		fmt.Fprintf(output, "\nflowgate ended the command after %s; `timeout` in its entry under `commands` allows more.", s.Timeout)
	case cmd.ProcessState == nil:
		exit.Code = CodeNotFound
		fmt.Fprint(output, err)
	default:
		exit.Code = exitCode(cmd.ProcessState)
	}
	exit.Tail = tail.String()
	return exit, nil
}

// runInto runs a command, which ends if this process is killed meanwhile.
func runInto(cmd *exec.Cmd, output io.Writer) error {
	pipe, err := newOutputPipe(output)
	if err != nil {
		return err
	}
	defer pipe.finish()
	cmd.Stdout, cmd.Stderr = pipe.writer, pipe.writer
	guard, release := startWatchdog()
	defer release()
	if err := cmd.Start(); err != nil {
		return err
	}
	guard(cmd.Process)
	return cmd.Wait()
}

// Detach starts a program that outlives this process and shares no terminal,
// pipe or lock with it. The channel is closed when the program ends.
func Detach(argv []string, dir string) (<-chan struct{}, error) {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir = dir
	detach(cmd)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // Callers judge by what it left on disk.
		close(ended)
	}()
	return ended, nil
}

// WithoutRepository drops the variables that tie git to one repository or
// index, as they are set inside a git hook.
func WithoutRepository(env []string) []string {
	return slices.DeleteFunc(env, func(entry string) bool {
		switch name, _, _ := strings.Cut(entry, "="); name {
		case "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX", "GIT_NAMESPACE",
			"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_IMPLICIT_WORK_TREE",
			"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS":
			return true
		}
		return false
	})
}

// From gives a path that is either absolute or relative to a root.
func From(root, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(root, path)
}
