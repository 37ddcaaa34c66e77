//go:build unix

package process

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"
)

// cleanupGrace lets a command remove its containers and temporary files.
const cleanupGrace = 300 * time.Millisecond

func shellCommand(ctx context.Context, line string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", line)
	// A new session is a new group that also has no terminal to prompt on.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd
}

func endGroup(leader *os.Process) error {
	_ = syscall.Kill(-leader.Pid, syscall.SIGTERM)
	for end := time.Now().Add(cleanupGrace); time.Now().Before(end); time.Sleep(cleanupGrace / 30) {
		if errors.Is(syscall.Kill(-leader.Pid, 0), syscall.ESRCH) {
			return nil
		}
	}
	return syscall.Kill(-leader.Pid, syscall.SIGKILL)
}

func exitCode(state *os.ProcessState) int {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}

func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	// Go closes its own descriptors at exec, but not those that it inherited.
	open, _ := os.ReadDir("/dev/fd")
	for _, entry := range open {
		if fd, err := strconv.Atoi(entry.Name()); err == nil && fd > syscall.Stderr {
			syscall.CloseOnExec(fd)
		}
	}
}
