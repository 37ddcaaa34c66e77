// Package e2e drives the real agent clients through flowgate, against a scripted
// model. See internal/clienttest.
package e2e

import (
	"encoding/json"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/flowgate/flowgate/internal/clienttest"
)

func TestMain(m *testing.M) { clienttest.Main(m) }

func onEachHost(t *testing.T, test func(t *testing.T, host string)) {
	for _, host := range clienttest.Hosts() {
		t.Run(host, func(t *testing.T) {
			t.Parallel()
			test(t, host)
		})
	}
}

// example gives the files of a project under examples/.
func example(t *testing.T, name string) map[string]string {
	t.Helper()
	folder, files := os.DirFS("../examples/"+name), map[string]string{}
	err := fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(folder, path)
		files[path] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// wantRun checks the latest run's state, and its outcome if it has one, as in
// "review" or "done pass".
func wantRun(t *testing.T, p *clienttest.Project, want string) {
	t.Helper()
	var status struct{ State, Outcome string }
	if err := json.Unmarshal([]byte(p.Run("flowgate", "status", "--json")), &status); err != nil {
		t.Fatal(err)
	}
	if got := strings.TrimSpace(status.State + " " + status.Outcome); got != want {
		t.Fatalf("the run is at %q, want %q:\n%s", got, want, p.Run("flowgate", "log"))
	}
}

// wantHeard checks what reached the model after its nth turn; 0 is the prompt.
func wantHeard(t *testing.T, heard []string, n int, want string) {
	t.Helper()
	if n >= len(heard) {
		t.Fatalf("the model was not asked again after turn %d, so it never heard %q", len(heard), want)
	}
	if !strings.Contains(heard[n], want) {
		t.Errorf("after turn %d the model did not hear %q, but:\n%.3000s", n, want, heard[n])
	}
}

func wantFile(t *testing.T, p *clienttest.Project, name, want string) {
	t.Helper()
	if got := p.ReadFile(name); got != want {
		t.Errorf("%s holds %q, want %q", name, got, want)
	}
}
