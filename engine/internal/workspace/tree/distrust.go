package tree

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// A repository's own config can name programs that git runs even for a command
// that only reads. A clone has none, but an archive or a shared folder may.

// Trust says what git may run of the config of the repository around a folder: everything,
// or else the settings in a list, which is nil while the person has allowed nothing there.
type Trust func(dir string) (everything bool, settings []string)

var trust atomic.Pointer[Trust]

// SetTrust holds for the whole process, since every call of git must keep to it.
func SetTrust(t Trust) { trust.Store(&t) }

// Programs lists, as KEY=VALUE, the settings of a repository's own config that make git run something.
func Programs(dir string) []string {
	const keys = `^(filter\..*\.(clean|smudge|process)|core\.(fsmonitor|sshcommand)|lfs\.extension\..*|gpg\.(.*\.)?program)$`
	out, _ := runGit(nil, dir, "", "config", "-z", "--show-scope", "--get-regexp", keys) // It fails if there is none.
	var settings []string
	for pair := range slices.Chunk(records(out), 2) {
		isSwitch := slices.Contains([]string{"core.fsmonitor\ntrue", "core.fsmonitor\nfalse"}, pair[len(pair)-1])
		if len(pair) == 2 && (pair[0] == "local" || pair[0] == "worktree") && !isSwitch {
			settings = append(settings, strings.Replace(pair[1], "\n", "=", 1))
		}
	}
	return settings
}

type restraint struct {
	env   []string
	until time.Time
}

// restraints spares the calls of one step from reading the same config again.
var restraints sync.Map

// restraintIn gives the variables that keep git from running what is not trusted.
func restraintIn(dir string) []string {
	trusted := trust.Load()
	if trusted == nil {
		return nil
	}
	if known, ok := restraints.Load(dir); ok && time.Now().Before(known.(restraint).until) {
		return known.(restraint).env
	}
	var env []string
	everything, allowed := (*trusted)(dir)
	if !everything && (allowed == nil || slices.ContainsFunc(Programs(dir), func(setting string) bool { return !slices.Contains(allowed, setting) })) {
		env = restrained(filtersIn(dir, 0))
	}
	restraints.Store(dir, restraint{env, time.Now().Add(2 * time.Second)})
	return env
}

// filtersIn also looks into submodules, as `git status` does.
func filtersIn(dir string, depth int) []string {
	const deepest = 20
	var filters []string
	out, _ := runGit(nil, dir, "", "config", "-z", "--show-scope", "--name-only", "--get-regexp", `^(filter|lfs\.extension)\.`)
	for pair := range slices.Chunk(records(out), 2) {
		switch key := pair[len(pair)-1]; {
		case pair[0] != "local" && pair[0] != "worktree":
		case strings.HasPrefix(key, "lfs."):
			filters = append(filters, "filter.lfs")
		default:
			filters = append(filters, key[:strings.LastIndexByte(key, '.')])
		}
	}
	out, _ = runGit(restrained(nil), dir, "", "ls-files", "-z", "--stage", "--", ":/")
	for _, record := range records(out) {
		if _, path, _ := strings.Cut(record, "\t"); strings.HasPrefix(record, submoduleMode) && depth < deepest {
			if _, err := os.Lstat(filepath.Join(dir, path, ".git")); err == nil {
				filters = append(filters, filtersIn(filepath.Join(dir, path), depth+1)...)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(filters)))
}

func restrained(filters []string) []string {
	settings := [][2]string{{"core.fsmonitor", ""}, {"core.hooksPath", os.DevNull}, {"log.showSignature", "false"}}
	for _, filter := range filters {
		settings = append(settings, [2]string{filter + ".clean", ""}, [2]string{filter + ".smudge", ""},
			[2]string{filter + ".process", ""}, [2]string{filter + ".required", "false"})
	}
	// A partial clone would fetch what it lacks, by whatever program its remote names.
	env := []string{"GIT_ALLOW_PROTOCOL=none"}
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	for _, setting := range settings {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, setting[0]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, setting[1]))
		count++
	}
	return append(env, "GIT_CONFIG_COUNT="+strconv.Itoa(count))
}

// Tracks reports whether git has a path, or anything below it, in its index.
func Tracks(dir, path string) bool {
	out, _ := runGit(restrained(nil), dir, "", "ls-files", "--", ":(icase)"+path)
	return out != ""
}
