package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/shell"
	"github.com/flowgate/flowgate/internal/text"
)

// Success says when one step of a shell line of the agent's last succeeded.
type Success struct {
	// Key is a digest of the step and its folder, since a line may hold a secret.
	Key string    `json:"key"`
	At  time.Time `json:"at"`
}

// shellLog knows which lines the agent has run, so that a flow can rely on one
// without running the agent's text outside the host's sandbox.
type shellLog struct{ *evaluator }

func stepKey(dir string, step shell.Step) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%t", dir, step.Text, step.Proven))
	return hex.EncodeToString(sum[:6])
}

// noteCall keeps the steps of a completed line, if a flow under way asks for them. A failure takes back an earlier success.
func (l shellLog) noteCall() {
	const mostKept = 40
	if l.event.Kind != KindShell || !l.tracks(func(t flow.Tracking) bool { return t.Ran }) {
		return
	}
	steps := shell.Steps(l.event.Command)
	if l.event.Failed && len(steps) > 1 {
		return // Nothing tells which of them failed.
	}
	known, now := slices.Clone(l.run.Ran), l.world.Now()
	for _, step := range steps[max(len(steps)-mostKept, 0):] {
		key := stepKey(l.folderOf(step), step)
		known = slices.DeleteFunc(known, func(earlier Success) bool { return earlier.Key == key })
		if !l.event.Failed && !l.event.Unsettled {
			known = append(known, Success{Key: key, At: now})
		}
	}
	l.run.Ran = known[max(len(known)-mostKept, 0):]
}

// folderOf allows for a host whose shell lives on, and which so reports the folder that the line ended in.
func (l shellLog) folderOf(step shell.Step) string {
	dir, inside := l.world.Resolve(shell.ExpandHome(step.Dir, l.world.Env))
	if here, _ := l.world.Resolve("."); strings.HasSuffix("/"+here, "/"+step.Dir) && !l.world.Stat(dir).IsDir {
		return here
	}
	if !inside {
		return "/"
	}
	return dir
}

// whyNotRun is "" if each step of a line has succeeded, and no work file has changed since.
func (l shellLog) whyNotRun(depth int, line string) (string, error) {
	steps := shell.Steps(line)
	if len(steps) == 0 {
		return fmt.Sprintf("`%s` is no shell command", line), nil
	}
	var first time.Time
	for _, step := range steps {
		dir := path.Clean(step.Dir)
		if isAbsolute(dir) || strings.HasPrefix(dir, "~") || strings.HasPrefix(dir+"/", "../") {
			dir = l.folderOf(step)
		}
		key := stepKey(dir, step)
		i := slices.IndexFunc(l.run.Ran, func(known Success) bool { return known.Key == key })
		if i < 0 {
			return fmt.Sprintf("`%s` has not succeeded; run it as written, from the project's root, with no pipe or `;` after it", line), nil
		}
		if at := l.run.Ran[i].At; first.IsZero() || at.Before(first) {
			first = at
		}
	}
	if l.run.Removed.After(first) {
		return fmt.Sprintf("a file was deleted after `%s` ran", line), nil
	}
	later, err := freshness(l).touchedAfter(depth, first)
	if later = glob.Outside(later, l.scopeAt(depth).Artifacts()); err != nil || len(later) == 0 {
		return "", err
	}
	const mostShown = 5
	return fmt.Sprintf("%s changed after `%s` ran", text.List(later, mostShown), line), nil
}
