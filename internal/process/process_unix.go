//go:build unix

package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"
)

func shellCommand(ctx context.Context, line string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", line)
	// A new session is a new group that also has no terminal to prompt on.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd
}

func endGroup(leader *os.Process) error {
	_ = syscall.Kill(-leader.Pid, syscall.SIGTERM)
	for end := time.Now().Add(CleanupGrace); time.Now().Before(end); time.Sleep(CleanupGrace / 30) {
		if errors.Is(syscall.Kill(-leader.Pid, 0), syscall.ESRCH) {
			return nil
		}
	}
	return syscall.Kill(-leader.Pid, syscall.SIGKILL)
}

// startWatchdog starts a shell that ends a process group if this process dies
// between guard and release. It reads a pipe, which the system closes however we die.
func startWatchdog() (guard func(leader *os.Process), release func()) {
	watchdog := shellCommand(context.Background(), fmt.Sprintf(
		`read -r group && [ -n "$group" ] && ! read -r released && kill -TERM "-$group" && { sleep %g; kill -KILL "-$group"; }`, CleanupGrace.Seconds()))
	pipe, err := watchdog.StdinPipe()
	if err != nil || watchdog.Start() != nil {
		return func(*os.Process) {}, func() {} // The line will fail to start for the same reason.
	}
	return func(leader *os.Process) { fmt.Fprintln(pipe, leader.Pid) }, func() {
		fmt.Fprintln(pipe)
		_ = watchdog.Wait()
	}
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
