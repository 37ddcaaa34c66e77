package sim

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/flowgate/flowgate/engine/internal/workspace"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/testsize"
)

// disk is a scenario's project as real files in a real git repository.
type disk struct {
	t         *testing.T
	root, run string
	answers   *answers
	player    *player
}

// answered is the real World but for its commands, which a scenario only describes.
type answered struct {
	*answers
	realWorld
}

// realWorld puts the World one level deeper than the answers, so that those win.
type realWorld struct{ world.World }

func onDisk(t *testing.T, s *Scenario) *player {
	d := &disk{t: t, root: t.TempDir(), run: t.TempDir(), answers: newAnswers()}
	for _, file := range s.start.files {
		d.set(file.path, file.text)
	}
	if !s.noGit {
		d.git("init", "-q", "--template=", "-b", "main")
		d.set(".git/info/exclude", new(strings.Join(s.ignored, "\n")))
		d.git("add", "-A")
		d.git("commit", "-q", "--allow-empty", "-m", "first")
	}
	d.player = s.player(d, d.answers)
	return d.player
}

func (d *disk) git(args ...string) {
	cmd := exec.Command("git", args...)
	cmd.Dir = d.root
	if out, err := cmd.CombinedOutput(); err != nil {
		d.t.Fatalf("git %s: %v\n%s", args, err, out)
	}
}

func (d *disk) view() world.World {
	return answered{d.answers, realWorld{workspace.New(workspace.Options{Root: d.root, RunDir: d.run, Start: d.player.run.Start})}}
}

func (d *disk) set(name string, text *string) {
	path := filepath.Join(d.root, name)
	stamped := filepath.Dir(path)
	var err error
	if text != nil {
		stamped, err = path, cmp.Or(os.MkdirAll(stamped, 0o777), os.WriteFile(path, []byte(*text), 0o666))
	} else if _, missing := os.Stat(path); missing != nil {
		return
	} else {
		err = os.RemoveAll(path)
	}
	// A file system's clock is too coarse for edits that are microseconds apart.
	if err = cmp.Or(err, os.Chtimes(stamped, time.Now(), time.Now())); err != nil {
		d.t.Fatal(err)
	}
}

func (d *disk) commit(c commit) error {
	if c.replaces > 0 {
		d.git("reset", "-q", "--soft", fmt.Sprint("HEAD~", c.replaces))
	}
	if c.files == nil {
		d.git("add", "-A", "--", ".", ":!"+world.StateDir)
	} else if len(c.files) > 0 {
		d.git(append([]string{"--literal-pathspecs", "add", "-A", "--"}, c.files...)...)
	}
	d.git("commit", "-q", "--allow-empty", "-m", c.subject)
	if c.pushed {
		d.git("update-ref", "refs/remotes/origin/work", "HEAD")
	}
	return nil
}

func (d *disk) pause() { time.Sleep(25 * time.Millisecond) }

func isolateGit(t *testing.T) {
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "GIT_") {
			t.Setenv(name, "")
			os.Unsetenv(name)
		}
	}
	home := t.TempDir()
	config := "[user]\nname = Test\nemail = test@example.com\n[maintenance]\nauto = false\n"
	if err := os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(config), 0o666); err != nil {
		t.Fatal(err)
	}
	for name, value := range map[string]string{"HOME": home, "XDG_CONFIG_HOME": home, "GIT_CONFIG_NOSYSTEM": "1"} {
		t.Setenv(name, value)
	}
}

// transcript is all that a play showed, but for commit ids and the time.
func transcript(result Result) string {
	var out strings.Builder
	for _, played := range result.Steps {
		fmt.Fprintln(&out, played.Pos, played, played.Path, played.Status, played.Outcome, played.Ran, played.Failures)
	}
	return regexp.MustCompile(`\b[0-9a-f]{7,40}\b|"sha":"[0-9a-f]*|\d{4}-\d\d-\d\d(T[\d:]+)?`).ReplaceAllString(out.String(), "*")
}

func TestTheSimulatorAgreesWithRealFilesAndGit(t *testing.T) {
	isolateGit(t)
	previous := ""
	for _, file := range shippedScenarios(t) {
		isFirst := filepath.Dir(file) != filepath.Dir(previous)
		previous = file
		t.Run(strings.TrimPrefix(filepath.ToSlash(file), "../../"), func(t *testing.T) {
			// The tests of the flows play all of theirs in memory.
			if !isFirst && strings.HasPrefix(filepath.ToSlash(file), "../../flows/") {
				testsize.OnlyFull(t, "it starts git hundreds of times, so the quick suite takes one scenario of each built-in")
			}
			t.Parallel()
			s := readShipped(t, file)
			simulated := s.Play()
			if !simulated.Passed {
				t.Fatalf("the scenario fails:\n%s", transcript(simulated))
			}
			if diff := gocmp.Diff(transcript(s.playWith(onDisk(t, s))), transcript(simulated)); diff != "" {
				t.Errorf("(-disk +simulated):\n%s", diff)
			}
		})
	}
}
