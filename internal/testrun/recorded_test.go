package testrun

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/process"
)

// recording is what a runner printed or reported, kept under testdata, for a
// project in /project with one test of each outcome.
type recording struct{ file, line, passed, failed, skipped string }

func recordings() []recording {
	return []recording{
		{"go.txt", "go test", "calc::TestGood", "calc::TestBad", "calc::TestLater"},
		{"cargo.txt", "cargo test", "calc::good", "calc::bad", "calc::later"},
		{"unittest.txt", "python3 -m unittest", "test_calc.T.test_good", "test_calc.T.test_bad", "test_calc.T.test_later"},
		{"pytest.xml", "pytest", "test_calc.T::test_good", "test_calc.T::test_bad", "test_calc.T::test_later"},
		{"node.jsonl", "node --test", "n.js::calc > good", "n.js::calc > bad", "n.js::calc > later"},
		{"vitest.json", "vitest", "calc.test.js::calc > good", "calc.test.js::calc > bad", "calc.test.js::calc > later"},
		{"jest.json", "jest", "calc.test.js::calc > good", "calc.test.js::calc > bad", "calc.test.js::calc > later"},
		{"rspec.json", "rspec", "spec/calc_spec.rb::calc > good", "spec/calc_spec.rb::calc > bad", "spec/calc_spec.rb::calc > later"},
	}
}

func (r recording) load(t testing.TB) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", r.file))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// replay gives data to the runner's parser, as output in small pieces or as its report.
func (r recording) replay(t *testing.T, data []byte, code int) world.TestResult {
	p := &plan{root: "/project", scratch: t.TempDir(), found: &findings{}}
	p.instrument(r.line, p.root)
	if strings.HasSuffix(r.file, ".txt") {
		out := &output{plan: p}
		for piece := range slices.Chunk(data, 7) {
			_, _ = out.Write(piece)
		}
		out.flush()
	} else {
		write(t, p.scratch, files{"report-0": string(data)})
	}
	for _, collect := range p.collectors {
		collect()
	}
	return p.found.result(p.found.judge(process.Exit{Code: code}, ""), "")
}

func TestRecordedOutput(t *testing.T) {
	for _, r := range recordings() {
		want := world.TestResult{Status: world.TestsFailed, Passed: ids(r.passed), Failed: ids(r.failed), Skipped: ids(r.skipped)}
		for _, newline := range []string{"\n", "\r\n"} {
			if diff := cmp.Diff(want, r.replay(t, []byte(strings.ReplaceAll(string(r.load(t)), "\n", newline)), 1)); diff != "" {
				t.Errorf("%s (-want +got):\n%s", r.file, diff)
			}
		}
	}
}

func FuzzParsers(f *testing.F) {
	for i, r := range recordings() {
		f.Add(uint8(i), r.load(f), true)
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte, succeeded bool) {
		code := 1
		if succeeded {
			code = 0
		}
		got := recordings()[int(which)%len(recordings())].replay(t, data, code)
		if got.Status == world.TestsPassed && (!succeeded || len(got.Passed) == 0 || len(got.Failed) > 0) {
			t.Errorf("a false pass: %+v", got)
		}
	})
}

// FuzzInstrument holds that a test's name never becomes shell syntax.
func FuzzInstrument(f *testing.F) {
	for _, r := range recordings() {
		f.Add("cd . && "+r.line+" 2>&1", r.passed)
	}
	f.Add("npm test", "a'; $(touch x) `y` \"\n#")
	f.Add("cargo t 2>/dev/null | tee log | tail", "a")
	f.Add("deno test --fail-fast=1 | sed 1d", "a > b")
	f.Add("mvn test", "Outer$Inner#adds")
	root := f.TempDir()
	if err := os.WriteFile(filepath.Join(root, "package.json"), []byte(script("jest && true")["package.json"]), 0o666); err != nil {
		f.Fatal(err)
	}
	statements := func(line string) (count int) {
		file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
		if err != nil {
			return -1
		}
		syntax.Walk(file, func(node syntax.Node) bool {
			if _, ok := node.(*syntax.Stmt); ok {
				count++
			}
			return true
		})
		return count
	}
	f.Fuzz(func(t *testing.T, line, name string) {
		plain, named := instrumented(t, root, line, "a"), instrumented(t, root, line, strings.ToValidUTF8(name, ""))
		if statements(plain) != statements(named) {
			t.Errorf("the name changed the line's form:\n%s\n%s", plain, named)
		}
	})
}
