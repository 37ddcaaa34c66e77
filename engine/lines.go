package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/linediff"
	"github.com/flowgate/flowgate/internal/text"
)

// keepTexts lets a later diff tell the agent's lines from those that were
// uncommitted before, if a flow is going to ask.
func (e *evaluator) keepTexts(at world.Snapshot) {
	if slices.ContainsFunc(e.program.FlowNames(), func(name string) bool { return e.program.Flow(name).Tracking.Lines }) {
		e.world.KeepTexts(at)
	}
}

// diffSince compares those of the agent's files that match with how it found them.
func (c *scope) diffSince(state string, globs []string) (diff linediff.Diff, err error) {
	since, err := c.workBegan(state)
	if err != nil || since == "" {
		return diff, err
	}
	done, err := work{c.step}.authored(since, c.Artifacts())
	if err != nil {
		return diff, err
	}
	paths := pathsOf(done.Files, func(file world.AuthoredFile) bool { return glob.Selects(globs, file.Path) })
	return c.step.world.AuthoredDiff(since, paths)
}

func (c *scope) Diff(globs []string) (world.Diff, error) { return c.diffSince("", globs) }

// editedLines gives the lines that the edits of a call are about to change.
func (p policy) editedLines(globs []string) (diff linediff.Diff) {
	var paths []string
	before, after := map[string]string{}, map[string]string{}
	for _, edit := range p.event.Edits {
		if !glob.Selects(globs, edit.Path) {
			continue
		}
		if _, seen := before[edit.Path]; !seen {
			saved, err := p.world.ReadFile(edit.Path)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				continue
			}
			paths, before[edit.Path] = append(paths, edit.Path), strings.ReplaceAll(text.Decode(saved), "\r\n", "\n")
			after[edit.Path] = before[edit.Path]
		}
		switch now := after[edit.Path]; {
		case edit.Whole:
			after[edit.Path] = edit.New
		case edit.Old == "":
			after[edit.Path] = strings.TrimPrefix(strings.TrimSuffix(now, "\n")+"\n", "\n") + edit.New
		case strings.Contains(now, edit.Old):
			after[edit.Path] = strings.Replace(now, edit.Old, edit.New, 1)
		default:
			// The host may find the place by looser means, so the two texts stand in at the end.
			before[edit.Path], after[edit.Path] = before[edit.Path]+"\n"+edit.Old, now+"\n"+edit.New
		}
	}
	for _, path := range paths {
		diff.Compare(path, []byte(before[path]), []byte(after[path]))
	}
	return diff
}

// Spot is a file of the work, with a line of it where that is known.
type Spot struct {
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
}

func (s Spot) String() string {
	if s.Line == 0 {
		return s.File
	}
	return fmt.Sprintf("%s:%d", s.File, s.Line)
}

func describeSpots(spots []Spot) string {
	const mostShown = 10
	names := make([]string, len(spots))
	for i, spot := range spots {
		names[i] = spot.String()
	}
	return text.List(names, mostShown)
}

// addedLines finds where a diff brings in what some patterns name. It never
// quotes a line, which may hold the very secret that a pattern looks for.
func (e *evaluator) addedLines(level level, key string, patterns []string, diff linediff.Diff) *Refusal {
	const mostSpots = 200
	if len(diff.Added) == 0 {
		return nil
	}
	refusal := breach(level, key, addList, "")
	for _, source := range patterns {
		pattern, err := regexp.Compile(source)
		if e.report(err); err != nil {
			continue
		}
		lines := diff.Introduced(pattern)
		if len(lines) > 0 {
			refusal.Entries = append(refusal.Entries, source)
		}
		for _, line := range lines {
			if spot := (Spot{line.File, line.Line}); len(refusal.Spots) < mostSpots && !slices.Contains(refusal.Spots, spot) {
				refusal.Spots = append(refusal.Spots, spot)
			}
		}
	}
	if refusal.Subject = describeSpots(refusal.Spots); len(refusal.Spots) == 0 {
		return nil
	}
	return refusal
}
