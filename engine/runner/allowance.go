package runner

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/natefinch/atomic"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/statedir"
	"github.com/flowgate/flowgate/engine/internal/workspace"
	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/internal/gitdir"
	"github.com/flowgate/flowgate/internal/testrun"
	"github.com/flowgate/flowgate/internal/text"
)

const allowanceVersion = 1

// allowance is the person's word that flowgate may run a project's commands as they then were.
type allowance struct {
	Version int    `json:"version"`
	Project string `json:"project"`
	// Commands are only for people to read. The allowance holds while Sum is the same.
	Commands []string `json:"commands"`
	Sum      string   `json:"sum"`
	// Git has the settings of the repository's own config that name a program.
	Git []string `json:"git"`
}

func allowanceFile(project string) string {
	return filepath.Join(statedir.Personal(), "allowed", statedir.Key(project)+".json")
}

// withMainCheckout lists a project and, for a worktree, the same project in the main checkout.
func withMainCheckout(project string) []string {
	if main, isWorktree := workspace.MainCheckout(project); isWorktree && project != "" {
		return []string{project, main}
	}
	return []string{project}
}

// given lists the allowances that may hold for a project. One that cannot be read allows nothing.
func given(project string) (allowances []allowance) {
	for _, project := range withMainCheckout(project) {
		var stored allowance
		if data, err := os.ReadFile(allowanceFile(project)); statedir.Personal() != "" && err == nil && json.Unmarshal(data, &stored) == nil && stored.Version == allowanceVersion {
			allowances = append(allowances, stored)
		}
	}
	return allowances
}

// wanted is the allowance that a project needs for a config.
func (r *Runner) wanted(home string, config flow.Config) allowance {
	a := allowance{Version: allowanceVersion, Project: home, Commands: []string{}, Git: append([]string{}, tree.Programs(home)...)}
	var exact strings.Builder
	add := func(label, line, dir string) {
		fmt.Fprintf(&exact, "%q %q %q\n", label, line, dir)
		if dir != "" && dir != "." {
			label += ", in " + dir
		}
		a.Commands = append(a.Commands, label+": "+strings.TrimSpace(line))
	}
	if len(config.Commands["test"]) == 0 {
		for _, command := range testrun.Detect(home) {
			add("test", command.Run, command.Dir)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(config.Commands)) {
		for _, command := range config.Commands[name] {
			add(name, command.Run, command.Dir)
		}
	}
	for _, file := range r.loaderAt(home).ActionFiles() {
		fmt.Fprintf(&exact, "%q %q\n", file.Name, file.Sum)
		for _, line := range file.Lines {
			add(file.Name, line, "")
		}
		if len(file.Lines) == 0 {
			add(file.Name, "(any line that it gives a flow)", "")
		}
	}
	for _, setting := range a.Git {
		add("git config", setting, "")
	}
	a.Sum = text.Digest(exact.String())
	return a
}

// gates gives two checks for a run or a watch with its config: whether it may run a
// command, and whether it may change a file. It also tells git what to trust.
func (r *Runner) gates(run storedRun, config flow.Config) (mayRun, mayWrite func() bool) {
	home := run.home
	r.restrainGit(home)
	mayRun = sync.OnceValue(func() bool {
		if !r.needsAllowance(home) {
			return true
		}
		allowances := given(home)
		if len(allowances) == 0 || r.isOutdated(run) {
			return false
		}
		sum := r.wanted(home, config).Sum
		return slices.ContainsFunc(allowances, func(a allowance) bool { return a.Sum == sum })
	})
	// The built-in flows and the person's own may keep their files, if the project has no say in what they write.
	mayWrite = sync.OnceValue(func() bool {
		return mayRun() || statedir.IsKept(home) && len(r.loaderAt(home).ActionFiles()) == 0 && !r.isOutdated(run)
	})
	return mayRun, mayWrite
}

// isOutdated reports whether a run or the rules follow a copy of files that have been
// edited since. An allowance is for the files as they are now, so it does not cover that copy.
func (r *Runner) isOutdated(run storedRun) bool {
	var copied *flow.Program
	switch {
	case run.IsWatch:
		copied = r.storedRules(run.home)
	case run.Dir != "":
		record, err := run.Load()
		if err == nil && record.Exists() {
			copied, err = r.pinned(run, record)
		}
		if err != nil {
			return true
		}
	}
	return copied != nil && r.loaderAt(run.home).Edited(copied)
}

// distrusts reports whether the person's own hooks serve a project that they have never allowed.
func (r *Runner) distrusts(home string) bool {
	return r.visiting && statedir.IsSetUp(home) && len(given(home)) == 0
}

func (r *Runner) restrainGit(home string) {
	tree.SetTrust(func(dir string) (everything bool, settings []string) {
		if !r.needsAllowance(home) {
			return true, nil
		}
		// A tool call may name another repository, to which this project's allowance says nothing.
		own, _ := gitdir.CheckoutOf(home)
		if asked, _ := gitdir.CheckoutOf(dir); !sameFolder(own.Common, asked.Common) {
			return false, nil
		}
		for _, a := range given(home) {
			settings = append(append([]string{}, settings...), a.Git...)
		}
		return false, settings
	})
}

func sameFolder(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// Allowance is how the commands of the caller's project stand with the person.
type Allowance struct {
	Project string
	// Commands are those that flowgate could run there, each after a label.
	Commands []string
	// Needed is set where the caller may not run them without an allowance.
	Needed bool
	// Holds is set if the person has allowed these very commands, and Lapsed if they allowed others.
	Holds, Lapsed bool
}

// Allowance tells how the commands of the caller's project stand.
func (r *Runner) Allowance() (Allowance, error) {
	state, _, err := r.allowance()
	return state, err
}

func (r *Runner) allowance() (Allowance, allowance, error) {
	home := r.Root()
	config, err := r.loaderAt(home).Config()
	if err != nil {
		return Allowance{}, allowance{}, err
	}
	wanted, allowances := r.wanted(home, config), given(home)
	holds := slices.ContainsFunc(allowances, func(a allowance) bool { return a.Sum == wanted.Sum })
	return Allowance{Project: home, Commands: wanted.Commands, Needed: r.needsAllowance(home), Holds: holds, Lapsed: !holds && len(allowances) > 0}, wanted, nil
}

// Allow lets hooks that are not the project's own run its commands, until those change.
func (r *Runner) Allow() (Allowance, error) {
	state, wanted, err := r.allowance()
	if err != nil || r.DryRun {
		return state, err
	}
	if statedir.Personal() == "" {
		return state, errors.New("you have no home folder to keep this in; set HOME")
	}
	data, _ := json.MarshalIndent(wanted, "", "  ") // It holds only text and a number.
	file := allowanceFile(state.Project)
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return state, err
	}
	return state, atomic.WriteFile(file, strings.NewReader(string(data)+"\n"))
}

// RevokeAllowance undoes Allow, and reports whether there was an allowance.
func (r *Runner) RevokeAllowance() (revoked bool, err error) {
	for _, project := range withMainCheckout(r.Root()) {
		file := allowanceFile(project)
		if _, missing := os.Stat(file); statedir.Personal() == "" || errors.Is(missing, fs.ErrNotExist) {
			continue
		}
		if revoked = true; !r.DryRun {
			err = cmp.Or(err, os.Remove(file))
		}
	}
	return revoked, err
}
