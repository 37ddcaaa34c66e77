package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/flowgate/flowgate/internal/process"
)

// StopFile, in a run's folder, holds the time at which its commands were last told to end.
const StopFile = "stopped"

var (
	errStopped = errors.New("the run was aborted while the command ran")
	errNested  = errors.New("a command that flowgate runs cannot wait for another; start `flowgate` in the background, or let the flow do this")
)

// StopCommands ends the commands that a run has begun until now. It needs no
// lock, which a step may be holding while it waits for one of them.
func StopCommands(runDir string) {
	// If this fails, each command still ends at its timeout.
	_ = os.WriteFile(filepath.Join(runDir, StopFile), strconv.AppendInt(nil, time.Now().UnixNano(), 10), 0o666)
}

func stoppedSince(runDir string, began time.Time) bool {
	if runDir == "" {
		return false
	}
	data, _ := os.ReadFile(filepath.Join(runDir, StopFile))
	stopped, err := strconv.ParseInt(string(data), 10, 64)
	return err == nil && stopped >= began.UnixNano() && stopped <= time.Now().UnixNano()
}

// insideJob reports whether one of the project's own running commands started this process.
func (w *Workspace) insideJob() bool {
	parent := os.Getenv(process.ParentVariable)
	if !filepath.IsAbs(parent) {
		return false
	}
	_, inProject := within(realPath(w.stateDir()), realPath(parent))
	return inProject && job(parent).running()
}
