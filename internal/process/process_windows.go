package process

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
)

const createNoWindow = 0x08000000

func shellCommand(ctx context.Context, line string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, posixShell(), "-c", line)
	detach(cmd)
	return cmd
}

// posixShell finds the sh of Git for Windows, which is seldom on the PATH.
// Lines are quoted for sh, so cmd.exe would misread them.
func posixShell() string {
	if git, err := exec.LookPath("git"); err == nil {
		if sh, err := exec.LookPath(filepath.Join(git, "..", "..", "bin", "sh.exe")); err == nil {
			return sh
		}
	}
	return "sh"
}

func endGroup(leader *os.Process) error {
	if err := exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(leader.Pid)).Run(); err != nil {
		return leader.Kill()
	}
	return nil
}

// startWatchdog does nothing here, so a line outlives a flowgate that is killed.
func startWatchdog() (guard func(leader *os.Process), release func()) {
	return func(*os.Process) {}, func() {}
}

func exitCode(state *os.ProcessState) int { return state.ExitCode() }

func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP | createNoWindow}
}
