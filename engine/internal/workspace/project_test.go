package workspace

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/flowgate/flowgate/engine/world"
)

const workArgument = "__work"

// TestMain makes the test binary its own worker, and cuts git off from the
// machine's settings.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == workArgument {
		os.Exit(Work(os.Args[2]))
	}
	for name, value := range map[string]string{
		"GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_NOSYSTEM": "1", "XDG_CONFIG_HOME": os.DevNull,
		"GIT_AUTHOR_NAME": "test", "GIT_AUTHOR_EMAIL": "test@example.com",
		"GIT_COMMITTER_NAME": "test", "GIT_COMMITTER_EMAIL": "test@example.com",
	} {
		_ = os.Setenv(name, value)
	}
	os.Exit(m.Run())
}

// project is a folder with a run. Lines that the tests run in it may use $OUT,
// a folder outside.
type project struct {
	testing.TB
	Options
	out string
}

// inGit is the set-up of a repository with one commit.
const inGit = "echo a > a; echo b > b; git init -q; save; "

func newProject(t testing.TB, setup string) *project {
	t.Helper()
	exe, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	root := realPath(t.TempDir())
	p := &project{TB: t, out: realPath(t.TempDir()), Options: Options{
		Root: root, Home: root, RunDir: filepath.Join(root, world.StateDir, "runs", "1"), Worker: []string{exe, workArgument},
	}}
	p.sh("mkdir -p .flowgate/state; echo '*' > .flowgate/state/.gitignore; " + setup)
	return p
}

// step is the project as a new hook process sees it.
func (p *project) step() *Workspace { return New(p.Options) }

func (p *project) sh(script string) string {
	p.Helper()
	cmd := exec.Command("sh", "-ec", `save() { git add -A; git commit -qm "${1:-save}"; }; `+p.expand(script))
	cmd.Dir = p.Home
	out, err := cmd.CombinedOutput()
	if err != nil {
		p.Fatalf("%s: %v\n%s", script, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (p *project) expand(text string) string { return strings.ReplaceAll(text, "$OUT", p.out) }

func (p *project) snapshot() world.Snapshot {
	p.Helper()
	snapshot, err := p.step().Snapshot()
	p.ok(err)
	return snapshot
}

func (p *project) wantChanged(since world.Snapshot, want ...string) {
	p.Helper()
	got, err := p.step().Changed(since)
	p.ok(err)
	p.equal(want, got)
}

func (p *project) ok(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) equal(want, got any) {
	p.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		p.Fatalf("(-want +got):\n%s", diff)
	}
}

func (p *project) wantError(err error, phrase string) {
	p.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) {
		p.Fatalf("got the error %v, want one with %q", err, phrase)
	}
}
