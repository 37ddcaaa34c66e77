package setup

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/cmd/internal/hosts"
	"github.com/flowgate/flowgate/internal/gitdir"
)

// target is what init and doctor need to know of a host, beyond its protocol.
// Each host's is in a file of its own. Paths are those in a project.
type target struct {
	// programs on PATH, or marks in the project, show that the host is in use.
	programs []string
	marks    []string

	// entry gives the JSON that registers a hook in the host's settings.
	entry func(registration) string
	// module takes the place of entry where the host's File is wholly
	// flowgate's. It gives that file, which is to run flowgate with these arguments.
	module func(args []string) string
	// namesEvent is set where the payload does not, so that the command must.
	namesEvent bool
	// flat settings list handlers without groups, and carry a version.
	flat bool
	// The host reads strict JSON, but for these.
	takesComments, takesBOM bool
	// skipsUntrusted is set where a session may run the person's hooks and pass over the project's.
	skipsUntrusted bool
	// climbs is set where a session in a subfolder has the project's hooks, and borrows where it also has those for Claude Code.
	climbs, borrows bool

	// permits let the agent run its own flowgate commands unasked. They go in
	// the array at permitsAt, or are the lines of permitsFile.
	permit      string
	permitsAt   []string
	permitsFile string
	// agents is the folder of subagents, and renderAgent gives a file in it.
	agents      string
	renderAgent func(agent) (name, content string)
	// memory is the folder in which subagents keep notes, if they can.
	memory string
	// commands begins the path of each slash command, and renderCommand gives the rest.
	commands      string
	renderCommand func(slashCommand) (name, content string)

	// userFolder gives the person's own folder for the host. It stands for the
	// first folder of each path above and of the host's File. It is nil for a
	// host with no hooks at that level.
	userFolder func() string
	// trust is what the person must still do before a project's hooks run, and userTrust before their own.
	trust, userTrust string
	// checkSwitches looks for settings that turn hooks off.
	checkSwitches func(*hostCheck)
}

// targets has each host's target by its name.
var targets = map[string]func() target{}

// supply is for a host's file to call, as in `var _ = supply("claude", claudeTarget)`.
//
//nolint:unparam // The result lets the call stand in a declaration.
func supply(name string, describe func() target) bool {
	targets[name] = describe
	return true
}

func targetOf(host *hosts.Host) target {
	if describe := targets[host.Name]; describe != nil {
		return describe()
	}
	return target{}
}

// inHome is a userFolder in the home folder, unless a variable puts it elsewhere.
func inHome(folder, variable string) func() string {
	return func() string {
		home, _ := os.UserHomeDir()
		return cmp.Or(os.Getenv(variable), filepath.Join(home, filepath.FromSlash(folder)))
	}
}

// userPath is the person's own counterpart of a path in a project.
func (t target) userPath(name string) string {
	_, below, _ := strings.Cut(name, "/")
	return filepath.ToSlash(filepath.Clean(t.userFolder())) + "/" + below
}

// Detect lists the hosts that the project's files or PATH show to be in use.
func Detect(root string) []*hosts.Host {
	return detect(func(t target) bool {
		return slices.ContainsFunc(t.marks, func(mark string) bool { return exists(filepath.Join(root, mark)) })
	})
}

// DetectForUser lists the hosts that the person uses, and that can have hooks for all projects.
func DetectForUser() []*hosts.Host {
	used := detect(func(t target) bool { return t.userFolder != nil && exists(t.userFolder()) })
	return slices.DeleteFunc(used, func(host *hosts.Host) bool { return targetOf(host).userFolder == nil })
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func detect(hasFiles func(target) bool) []*hosts.Host {
	onPath := func(program string) bool {
		_, err := exec.LookPath(program)
		return err == nil
	}
	return slices.DeleteFunc(hosts.All(), func(host *hosts.Host) bool {
		t := targetOf(host)
		return !hasFiles(t) && !slices.ContainsFunc(t.programs, onPath)
	})
}

// TrustStep is what the person must do before the host runs the plan's hooks.
func (p *Plan) TrustStep(host *hosts.Host) string {
	if p.forUser {
		return cmp.Or(targetOf(host).userTrust, "start a new session.")
	}
	return targetOf(host).trust
}

// Root is the project that a folder belongs to: the nearest that has .flowgate
// or is a repository, or else the folder itself. It never climbs to the home
// folder, where a host's settings apply to every project.
func Root(start string) string {
	home, _ := os.UserHomeDir()
	for folder := start; folder != home && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if exists(filepath.Join(folder, ".flowgate")) || gitdir.IsTop(folder) {
			return folder
		}
	}
	return start
}
