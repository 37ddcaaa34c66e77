package testrun

import (
	"cmp"
	"slices"
	"strings"
)

// junitRunner is a runner that writes a JUnit report where an option tells it to.
type junitRunner struct {
	programs   []string
	subcommand string
	// report has the spellings of the option that names the file.
	report []string
	// The rest may be left out.

	// configured gives the file that the project's settings name, or "".
	configured func(dir string) string
	// add and drop are options, such as those that end a run at its first failure.
	add, drop []string
	// id gives a test's id, by default "classname#name".
	id func(p *plan, dir string, test junitCase) string
	// narrow adds the options that spare running more than the name asks for.
	narrow func(p *plan, c call)
	// settle corrects the cases of a report, from an index on, once all are read.
	settle func(f *findings, from int)
	// These are phrases in the output that set the findings of the same names.
	nothing, broken, missing []string
}

func junitRunners() []junitRunner {
	return []junitRunner{
		{
			programs: []string{"pytest", "py.test", "pytest-3"}, report: []string{"--junitxml", "--junit-xml"}, configured: pytestReport,
			add: []string{"--continue-on-collection-errors", "--maxfail=0"},
			id:  (*plan).pytestID, narrow: (*plan).narrowPython, settle: (*findings).settleInterruption,
			nothing: []string{"no tests ran", " deselected", " skipped in ", "ERROR: not found: "},
			missing: []string{"No module named pytest", "No module named 'pytest'", "Failed to spawn: `pytest`", "Command not found: pytest"},
		},
		{
			programs: []string{"bun"}, subcommand: "test", report: []string{"--reporter-outfile"},
			add: []string{"--reporter=junit"}, drop: []string{"--bail", "--watch"},
			id: (*plan).nestedID, narrow: (*plan).narrowBun,
			nothing: []string{"No tests found", "did not match any test files", " matched 0 tests", "Ran 0 tests", "0 test files matching"},
			broken:  []string{"# Unhandled error between tests"},
		},
		{
			programs: []string{"deno"}, subcommand: "test", report: []string{"--junit-path"},
			drop: []string{"--fail-fast", "--watch"},
			id:   (*plan).nestedID, narrow: (*plan).narrowDeno, settle: (*findings).settleDenoSteps,
			nothing: []string{"No test modules found"},
			broken:  []string{"(uncaught error)"},
		},
		{
			programs: []string{"phpunit", "phpunit.phar"}, report: []string{"--log-junit"},
			drop: []string{"--stop-on-failure", "--stop-on-error", "--stop-on-defect"},
			id:   (*plan).phpunitID, narrow: (*plan).narrowPHPUnit,
			nothing: []string{"No tests executed!"},
			missing: []string{"Could not open input file"},
		},
	}
}

func junitRunnerOf(c call) *junitRunner {
	for _, runner := range junitRunners() {
		if slices.Contains(runner.programs, c.program()) && (runner.subcommand == "" || runner.subcommand == c.word(1)) {
			return &runner
		}
	}
	return nil
}

func (p *plan) askForJUnit(c call, runner *junitRunner) {
	id := junitID
	if runner.id != nil {
		id = func(test junitCase) string { return runner.id(p, c.dir, test) }
	}
	own, configured := c.ownFile(runner.report...), ""
	if runner.configured != nil {
		configured = runner.configured(c.dir)
	}
	report := p.reportAt(cmp.Or(own, configured, p.newReport()), func(data []byte) error {
		if runner.settle != nil {
			defer runner.settle(p.found, len(p.found.cases))
		}
		return readJUnit(data, p.found, id)
	})
	if own == "" {
		c.dropWithValue(runner.report...)
		c.add(runner.report[0] + "=" + report)
	}
	c.add(runner.add...)
	c.drop(runner.drop...)
	p.watch(&p.found.nothing, runner.nothing...)
	p.watch(&p.found.broken, runner.broken...)
	p.watch(&p.found.missing, runner.missing...)
	if runner.narrow != nil {
		runner.narrow(p, c)
	}
}

// nestedID is for a report with a suite for each file, and in it one for each group.
func (p *plan) nestedID(dir string, test junitCase) string {
	if len(test.suites) == 0 {
		return junitID(test)
	}
	titles := strings.Join(append(slices.Clone(test.suites[1:]), test.Name), titleMark)
	if file := test.suites[0]; !strings.HasPrefix(file, "ext:") && !strings.Contains(file, "://") {
		return p.projectPath(dir, file) + scopeMark + titles
	}
	return scopeMark + titles // Deno names the library that registered the test.
}

// settleDenoSteps puts each step in the file of its test. Deno gives the place
// that made the step, which for describe and it is in a library. Where tests in
// several files have the title, they and their steps are listed with no file.
func (f *findings) settleDenoSteps(from int) {
	split := func(c testCase) (file, test, titles string) {
		file, titles, _ = strings.Cut(c.id, scopeMark)
		test, _, _ = strings.Cut(titles, titleMark)
		return file, test, titles
	}
	cases, homes, strays := f.cases[from:], map[string][]string{}, map[string]bool{}
	for _, c := range cases {
		if file, test, titles := split(c); test == titles {
			homes[test] = append(homes[test], file)
		}
	}
	for _, c := range cases {
		if file, test, _ := split(c); len(homes[test]) > 0 && !slices.Contains(homes[test], file) {
			strays[test] = true
		}
	}
	for i, c := range cases {
		if _, test, titles := split(c); strays[test] {
			cases[i].id = when(len(homes[test]) == 1, homes[test][0]) + scopeMark + titles
		}
	}
	f.skipHollowParents(from)
}

func (p *plan) narrowBun(c call) {
	if _, name := p.askedFile(c.dir); name != "" && !c.has("-t", "--test-name-pattern") {
		c.add("--test-name-pattern=" + titlePattern(name))
	}
}

// narrowDeno needs a whole id, since the filter does not see a test's steps.
func (p *plan) narrowDeno(c call) {
	file, name := p.askedFile(c.dir)
	if test, _, _ := strings.Cut(name, titleMark); file != "" && test != "" && test[0] != '/' && !c.has("--filter") {
		c.add("--filter=" + test)
	}
}

// phpunitID puts a data set in brackets, as other runners do with parameters.
func (p *plan) phpunitID(_ string, test junitCase) string {
	if name, set, found := strings.Cut(test.Name, " with data set "); found {
		test.Name = name + "[" + strings.Trim(set, `#"`) + "]"
	}
	return junitID(test)
}

func (p *plan) narrowPHPUnit(c call) {
	name, _, _ := strings.Cut(p.name, "[")
	if name = lastPart(name, "#", "."); isIdentifier(name) && !c.has("--filter") {
		c.add("--filter=" + name)
	}
}
