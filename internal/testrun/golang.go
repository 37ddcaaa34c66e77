package testrun

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/process"
	"github.com/flowgate/flowgate/internal/shell"
)

func (p *plan) goTest(c call) {
	c.add("-json")
	if !c.has("-count", "--count") {
		c.add("-count=1") // Go's cache does not see all that a test depends on.
	}
	c.drop("-failfast", "--failfast")
	// With -v, Go misses the end of a test that has printed half a line. -json prints as much without it.
	c.own().drop("-v", "--v")
	filters := c.values("-run", "--run")
	events := &goEvents{found: p.found, running: map[string]*goTest{}}
	events.subtestsOnly = p.name == "" && len(filters) > 0 && strings.Contains(filters[0], "/") && !strings.Contains(filters[0], "|")
	p.stream("go", events.read, func() {})
	p.watch(&p.found.nothing, "no packages to test")
	if p.name == "" {
		return
	}
	pkg, test, scoped := strings.Cut(p.name, scopeMark)
	if !scoped {
		if _, isPackage := goFolder(c.dir, pkg); isPackage || strings.HasSuffix(goModule(c.dir), "/"+pkg) {
			return
		}
		test = p.name
	} else if folder, ok := goFolder(c.dir, pkg); ok && !c.has("-C") && !slices.Contains(c.values("-coverpkg"), "./...") {
		c.replace(shell.Quote(folder), "./...")
	}
	c.add("-run=^" + strings.ReplaceAll(regexp.QuoteMeta(test), "/", "$/^") + "$")
}

func goModule(dir string) string {
	for line := range strings.Lines(contents(dir, "go.mod")) {
		if f := strings.Fields(line); len(f) > 1 && f[0] == "module" {
			return strings.Trim(f[1], `"`)
		}
	}
	return ""
}

// goFolder finds a package in the module at dir, to spare building the others.
func goFolder(dir, pkg string) (string, bool) {
	rest, ok := strings.CutPrefix(pkg+"/", goModule(dir)+"/")
	folder := filepath.Join(dir, rest)
	return "./" + rest, ok && holds(folder, "*_test.go") && (rest == "" || !holds(folder, "go.mod"))
}

// goEvents reads `go test -json`.
type goEvents struct {
	found   *findings
	running map[string]*goTest
	// failing has the packages in which a test has failed.
	failing []string
	// subtestsOnly is for a filter on subtests, whose parent passes regardless.
	subtestsOnly bool
}

type goTest struct {
	output               process.Tail
	subtests, subskipped int
	concluded            bool
}

func (g *goEvents) read(line string) string {
	var event struct{ Action, Package, Test, Output string }
	if !strings.HasPrefix(line, "{") || json.Unmarshal([]byte(line), &event) != nil || event.Action == "" {
		// Before Go 1.24 this was not an event.
		g.found.broken = g.found.broken || strings.HasPrefix(line, "FAIL\t") && strings.HasSuffix(line, " failed]")
		return line
	}
	if event.Test != "" {
		return g.testEvent(event.Action, event.Package, event.Test, event.Output)
	}
	if event.Action == "build-fail" {
		g.found.broken = true
	}
	if event.Action == "fail" || event.Action == "pass" {
		return g.packageEnded(event.Package, event.Action == "fail")
	}
	if output := strings.TrimSpace(event.Output); output == "PASS" || output == "FAIL" ||
		strings.HasSuffix(output, "[no test files]") || strings.Contains(output, "no tests to run") {
		return ""
	}
	// Passing packages would push an earlier failure out of the tail.
	if strings.HasPrefix(event.Output, "ok ") && (g.found.broken || len(g.failing) > 0) {
		return ""
	}
	return event.Output
}

func (g *goEvents) testEvent(action, pkg, name, output string) string {
	id := pkg + scopeMark + name
	if action == "run" {
		g.running[id] = &goTest{}
	}
	test := g.running[id]
	if test == nil {
		return ""
	}
	var result outcome
	var shown string
	switch action {
	case "pass":
		if !test.concluded {
			// The package's pass lands on a test that ended the process with code 0.
			result, shown = failed, name+" ended the process."
		} else if test.subtests == 0 || test.subskipped < test.subtests {
			result = passed
		}
	case "fail":
		result, shown, g.failing = failed, test.output.String(), append(g.failing, pkg)
	case "skip":
	default:
		test.concluded = test.concluded || strings.Contains(output, "--- PASS")
		if !strings.HasPrefix(output, "=== ") {
			fmt.Fprint(&test.output, output)
		}
		return ""
	}
	delete(g.running, id)
	// A subtest's own name may hold slashes, so its parent is the nearest that runs.
	for above := name; strings.Contains(above, "/"); {
		above = above[:strings.LastIndexByte(above, '/')]
		if parent := g.running[pkg+scopeMark+above]; parent != nil {
			if parent.subtests++; result == skipped {
				parent.subskipped++
			}
			break
		}
	}
	if strings.Contains(name, "/") || result == failed || !g.subtestsOnly {
		g.found.add(id, result)
	}
	return shown
}

// packageEnded blames the tests that were running when the process ended, as
// after os.Exit or Go's own timeout. A failure with none to blame lies in
// the build, in init or in TestMain.
func (g *goEvents) packageEnded(pkg string, failure bool) string {
	var shown strings.Builder
	for id, test := range g.running {
		// A benchmark that went well has no event for its end.
		if name, inside := strings.CutPrefix(id, pkg+scopeMark); inside && !strings.HasPrefix(name, "Benchmark") {
			g.found.add(id, failed)
			g.failing = append(g.failing, pkg)
			shown.WriteString(test.output.String() + "\n")
			delete(g.running, id)
		}
	}
	if failure && !slices.Contains(g.failing, pkg) {
		g.found.crash(pkg + scopeMark)
		g.failing = append(g.failing, pkg)
	}
	return shown.String()
}
