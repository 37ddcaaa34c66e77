package testrun

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/testsize"
)

type files map[string]string

// project makes a folder with the files; later ones replace earlier ones.
func project(t *testing.T, layers ...files) string {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, layer := range layers {
		write(t, root, layer)
	}
	return root
}

func write(t *testing.T, root string, content files) {
	t.Helper()
	for name, text := range content {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// TestMain puts the runners from conda-forge last on the PATH, and keeps the
// runners from asking their makers for updates.
func TestMain(m *testing.M) {
	if tools := os.Getenv("FLOWGATE_TEST_TOOLS"); tools != "" {
		os.Setenv("PATH", os.Getenv("PATH")+string(os.PathListSeparator)+filepath.Join(tools, "conda", "bin"))
	}
	for _, name := range []string{"DENO_NO_UPDATE_CHECK", "DO_NOT_TRACK", "COMPOSER_DISABLE_NETWORK", "COMPOSER_ALLOW_SUPERUSER"} {
		os.Setenv(name, "1")
	}
	os.Setenv("RUST_BACKTRACE", "0")
	m.Run()
}

// need skips the test unless a shell line succeeds. In CI, where every runner
// has been installed, it fails instead. The quick suite has no runner but Go's.
func need(t *testing.T, probe string) {
	t.Helper()
	if probe != "go version" {
		testsize.OnlyFull(t, "it starts a real test runner")
	}
	if err := exec.Command("sh", "-c", probe).Run(); err != nil {
		end := t.Skipf
		if os.Getenv("CI") != "" && os.Getenv("FLOWGATE_TEST_TOOLS") != "" {
			end = t.Fatalf
		}
		end("`%s` failed (%v); .ci/install-runners installs the runners", probe, err)
	}
}

// want is a result, with a phrase that its tail must hold.
type want struct {
	status                  string
	passed, failed, skipped []string
	says                    string
}

func ids(list ...string) []string { return list }

func (w want) check(t *testing.T, root, name string, commands ...world.Command) {
	t.Helper()
	got, err := Run(root, commands, name)
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("tests(%q): %s\n%s", name, got.Status, got.Tail)
	expected := world.TestResult{Status: w.status, Passed: w.passed, Failed: w.failed, Skipped: w.skipped, Tail: got.Tail, NotRun: got.NotRun}
	if diff := cmp.Diff(expected, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("tests(%q) (-want +got):\n%s", name, diff)
	}
	if !strings.Contains(got.Tail, w.says) {
		t.Errorf("tests(%q): the tail lacks %q", name, w.says)
	}
}

// trial is a run on a runner's base project with some files more.
type trial struct {
	title string
	files files
	// line is "" for the command that is detected.
	line, name string
	want
}

func (tr trial) commands() []world.Command {
	if tr.line == "" {
		return nil
	}
	return []world.Command{{Run: tr.line}}
}

func try(t *testing.T, base files, prepare func(t *testing.T, root string), trials []trial) {
	t.Parallel()
	for _, tr := range trials {
		t.Run(tr.title, func(t *testing.T) {
			root := project(t, base, tr.files)
			if prepare != nil {
				prepare(t, root)
			}
			tr.check(t, root, tr.name, tr.commands()...)
		})
	}
}
