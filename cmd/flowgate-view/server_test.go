package main

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowgate/flowgate/internal/clitest"
)

// request sends one to the test's own server, under another Host if that is given.
func request(t *testing.T, method, address, host string) (status int, body string) {
	t.Helper()
	r, err := http.NewRequestWithContext(t.Context(), method, address, nil)
	if err != nil {
		t.Fatal(err)
	}
	if host != "" {
		r.Host = host
	}
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(data)
}

func TestOnlyThePrintedAddressOpensThePage(t *testing.T) {
	t.Parallel()
	p := newProject(t, shipFiles())
	address, other := p.view(), p.view()
	printed, _ := url.Parse(address)
	if printed.Hostname() != "127.0.0.1" {
		t.Fatalf("it listens at %s", address)
	}
	bare, token := "http://"+printed.Host, strings.Trim(printed.Path, "/")
	for _, c := range []struct {
		method, address, host string
		want                  int
	}{
		{"GET", address, "", http.StatusOK},
		{"GET", strings.TrimSuffix(address, "/"), "", http.StatusOK},
		{"GET", address + "pulse", "localhost:" + printed.Port(), http.StatusOK},
		{"GET", address + "app.js", "", http.StatusNotFound},
		{"GET", bare + "/", "", http.StatusForbidden},
		{"GET", bare + "/runs", "", http.StatusForbidden},
		{"GET", bare + "//runs", "", http.StatusForbidden},
		{"GET", bare + "/" + token[1:] + "/runs", "", http.StatusForbidden},
		{"GET", bare + "/" + filepath.Base(other) + "/runs", "", http.StatusForbidden},
		{"GET", address, "rebound.example:" + printed.Port(), http.StatusForbidden},
		{"GET", address + "runs", "localhost.example:" + printed.Port(), http.StatusForbidden},
		{"GET", address + "runs", "127.0.0.1", http.StatusForbidden},
		{"POST", address + "walk", "", http.StatusMethodNotAllowed},
		{"PUT", address + "flow", "", http.StatusMethodNotAllowed},
		{"DELETE", address + "run", "", http.StatusMethodNotAllowed},
	} {
		if status, body := request(t, c.method, c.address, c.host); status != c.want || strings.Contains(body, token) {
			t.Errorf("%s %s as %q: %d, want %d and no token in\n%.200s", c.method, c.address, c.host, status, c.want, body)
		}
	}
}

// files has each file and folder of the project and the home, with its content and its time.
func (p *project) files() map[string]string {
	found := map[string]string{}
	for _, root := range []string{p.dir, p.home} {
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
			info, _ := entry.Info()
			content, _ := os.ReadFile(path)
			found[path] = fmt.Sprint(info.ModTime(), string(content))
			return nil
		})
	}
	return found
}

// The home is the temporary folder too, so this also shows that Graphviz keeps no code there.
func TestLookingChangesNothingAndRunsNothing(t *testing.T) {
	t.Parallel()
	files := shipFiles()
	files[".flowgate/config.yaml"] = "commands: { lint: touch .git/lint-ran, test: touch .git/tests-ran }\n"
	files[".flowgate/flows/busy.yaml"] = `name: busy
initial: work
states:
  work:
    on:
      hook.stop: { require: ['len(changed()) > 0', 'tests().status == "passed"'], to: done }
      lint: { require: ['command("lint").ok'], to: done }
      mark: { do: [run: touch marked, write: { path: written, text: x }] }
  done: { final: pass }
`
	p := newProject(t, files)
	p.must("flowgate", "start", "review")
	p.must("flowgate", "approve")
	p.must("flowgate", "start", "busy")
	p.prompt("Go on.")
	p.edit("main.go", "package main\n")
	var runs []struct{ Run string }
	if err := json.Unmarshal([]byte(p.must("flowgate", "runs", "--json")), &runs); err != nil || len(runs) != 2 {
		t.Fatalf("runs: %v, %v", runs, err)
	}

	before, address := p.files(), p.view()
	walk := url.Values{"flow": {"busy"}, "do": {"fire mark", "shell touch shelled", "write TODO.md gone", "remove main.go", "commit all", "abort"}}
	for question, want := range map[string]string{
		"pulse": runs[1].Run, "runs": runs[0].Run, "stats": `"pass_with_notes":1`, "catalog": "honest.yaml",
		"run?run=" + runs[0].Run: "The person approved.", "run?run=" + runs[1].Run: "needs a command to run",
		"guards?seq=1&event=run.start&run=" + runs[0].Run: `"known":true`, "flow?flow=busy": "touch marked",
		"scenario?scenario=.flowgate/scenarios/honest.yaml": `"passed":true`, "walk?" + walk.Encode(): `"played":6`,
	} {
		if _, body := request(t, "GET", address+question, ""); !strings.Contains(body, want) {
			t.Errorf("%s lacks %s:\n%.1500s", question, want, body)
		}
	}
	if diff := cmp.Diff(before, p.files()); diff != "" {
		t.Errorf("files changed (-before +after):\n%s", diff)
	}
}

func TestThePageCanNameNoOtherFile(t *testing.T) {
	t.Parallel()
	p := newProject(t, map[string]string{"private.yaml": "flow: hunter2\n"})
	address := p.view()
	for _, question := range []string{"flow?flow=", "walk?flow=", "scenario?scenario=", "run?run="} {
		for _, name := range []string{"private.yaml", "../../private", filepath.Join(p.dir, "private.yaml"), ".flowgate/scenarios/../../private.yaml", ""} {
			if _, body := request(t, "GET", address+question+url.QueryEscape(name), ""); !strings.HasPrefix(body, `{"error":`) || strings.Contains(body, "hunter2") || strings.Contains(body, "internal error") {
				t.Errorf("%s%s: %s", question, name, body)
			}
		}
	}
}

func TestScripts(t *testing.T) {
	t.Parallel()
	if err := installed(); err != nil {
		t.Fatal(err)
	}
	clitest.Scripts(t, "testdata")
}
