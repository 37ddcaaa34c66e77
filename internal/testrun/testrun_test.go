package testrun

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/shell"
)

func TestAnUnknownCommandIsJudgedByItsExitCode(t *testing.T) {
	root := project(t)
	want{status: "passed", says: "fine"}.check(t, root, "ignored", world.Command{Run: "echo fine"})
	want{status: "failed"}.check(t, root, "", world.Command{Run: "exit 1"})
	want{status: "no_runner", says: "not found"}.check(t, root, "", world.Command{Run: "no-such-runner"})
	want{status: "no_runner", says: "no such folder"}.check(t, root, "", world.Command{Run: "true", Dir: "gone"})
	want{status: "no_runner", says: "commands.test"}.check(t, root, "")
	want{status: "timeout", says: "after 50ms"}.check(t, root, "", world.Command{Run: "sleep 60", Timeout: 50 * time.Millisecond})
}

func TestARunnerBehindAScriptStillShowsThatNothingCompiled(t *testing.T) {
	need(t, "go version")
	script := world.Command{Run: "sh test.sh"}
	for status, test := range map[string]string{
		"broken": "func TestA(*testing.T) { missing() }",
		"failed": `func TestA(t *testing.T) { t.Fatal("FAIL\tx [build failed]") }`,
		"passed": "func TestA(*testing.T) {}",
	} {
		root := project(t, files{"go.mod": "module a\n", "a_test.go": goTests(test), "test.sh": "go test ./..."})
		want{status: status}.check(t, root, "", script)
	}
	root := project(t)
	for _, line := range []string{
		"error: could not compile `calc` (lib test) due to 1 previous error",
		"[ERROR] COMPILATION ERROR : ",
		"!!!!!!!! Interrupted: 2 errors during collection !!!!!!!!",
		"ImportError: Failed to import test module: test_calc",
		"  ● Test suite failed to run",
		"0 examples, 0 failures, 1 error occurred outside of examples",
		"Execution failed for task ':app:compileTestJava'.",
		"CalcTests.cs(8,22): error CS0117: no definition for Sub",
	} {
		say := "echo " + shell.Quote(line)
		want{status: "broken"}.check(t, root, "", world.Command{Run: say + "; exit 1"})
		want{status: "passed"}.check(t, root, "", world.Command{Run: say})
	}
}

// reporting is a command that writes a report with the given test cases.
func reporting(cases, then string) world.Command {
	return world.Command{Run: "mkdir -p out; echo '<testsuites><testsuite>" + cases + "</testsuite></testsuites>' > out/r.xml; " + then, JUnit: "out/r.xml"}
}

const (
	passingCase = `<testcase classname="A" name="good"/>`
	failingCase = `<testcase classname="A" name="bad"><failure/></testcase>`
)

func TestJUnitReports(t *testing.T) {
	root := project(t)
	good, bad := ids("A#good"), ids("A#bad")
	want{status: "failed", passed: good, failed: bad}.check(t, root, "", reporting(passingCase+failingCase, "exit 0"))
	want{status: "passed", passed: good}.check(t, root, "good", reporting(passingCase+failingCase, "exit 1"))
	want{status: "passed", passed: good}.check(t, root, "good", reporting(passingCase, "echo low coverage; exit 1"))
	want{status: "broken", passed: good}.check(t, root, "good", reporting(passingCase, "echo cleaning up failed; exit 1"))
	want{status: "broken", passed: good}.check(t, root, "A#good", reporting(passingCase+`<testcase classname="A" name="classMethod"><failure/></testcase>`, ""))
	want{status: "passed", passed: good}.check(t, root, "A#good", reporting(passingCase+`<testcase classname="B" name="classMethod"><failure/></testcase>`, "exit 1"))
	want{status: "empty"}.check(t, root, "goo", reporting(passingCase, ""))
	want{status: "broken", passed: good, says: "code 2"}.check(t, root, "", reporting(passingCase, "exit 2"))
	for _, pattern := range []string{"out", "**/*.xml", root + "/out/r.xml"} {
		command := reporting(passingCase, "")
		command.JUnit = pattern
		want{status: "passed", passed: good}.check(t, root, "", command)
		command.Run = "true" // The report of the run before is still there.
		want{status: "empty", says: "wrote no report"}.check(t, root, "", command)
	}
	want{status: "broken", says: "not a JUnit report"}.check(t, root, "", world.Command{Run: ": > r.xml", JUnit: "r.xml"})
	want{status: "broken", passed: good, says: "Cannot read r.xml"}.check(t, root, "", world.Command{Run: "echo '<testsuite>" + passingCase + "' > r.xml", JUnit: "r.xml"})
}

func TestTheWorstOfSeveralCommandsWins(t *testing.T) {
	root := project(t)
	passing, failing, empty := reporting(passingCase, ""), reporting(failingCase, "echo why"), reporting("", "")
	missing := world.Command{Run: "no-such-runner"}
	good, bad := ids("A#good"), ids("A#bad")
	want{status: "passed", passed: good}.check(t, root, "", empty, passing)
	want{status: "failed", passed: good, failed: bad, says: "\nwhy"}.check(t, root, "", failing, missing, passing)
	want{status: "no_runner", passed: good}.check(t, root, "", passing, missing)
	want{status: "passed", passed: good}.check(t, root, "A#good", missing, passing, failing)
}

func TestADetectedRunnerThatIsNotInstalledLeavesTheRestToCount(t *testing.T) {
	t.Parallel()
	root := project(t, files{"go.mod": "module a\n", "web/package.json": script("./node_modules/.bin/jest")["package.json"]})
	want{status: "no_runner"}.check(t, root, "")
	write(t, root, files{"a_test.go": goTests("func TestA(*testing.T) {}")})
	got, err := Run(root, Detect(root), "")
	if got = Join([]world.TestResult{got, {Status: "empty"}}); err != nil || got.Status != "passed" ||
		!slices.Equal(got.NotRun, ids("`npm test` in web")) || !strings.Contains(got.Tail, "not installed: `npm test` in web") {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAMixedRepository(t *testing.T) {
	need(t, "npm --version")
	root := project(t, files{
		"api/go.mod": "module api\n", "api/a_test.go": goTests("func TestA(*testing.T) {}"),
		"web/package.json": script("node --test")["package.json"], "web/a.test.js": `require("node:test")("a", () => { throw 1 })`,
	})
	want{status: "failed", passed: ids("api::TestA"), failed: ids("web/a.test.js::a"), says: "# in web"}.check(t, root, "")
	want{status: "failed", failed: ids("web/a.test.js::a")}.check(t, root, "web/a.test.js::a")
}

func TestAnswersTo(t *testing.T) {
	for id, names := range map[string]struct{ yes, no string }{
		"x.io/calc::TestAdd/two_ones": {"TestAdd|TestAdd/two ones|calc::TestAdd|two_ones", "TestAd|Add|TestAdd/two"},
		"t/test_a.py::T::test_x[1]":   {"test_x|T::test_x|t/test_a.py|test_x[1]", "test|test_x[2]|test_a"},
		"a.test.js::calc > adds two":  {"adds two|calc|calc adds two|a.test.js", "adds|two|test"},
		"calc.CalcTest#adds(int)[1]":  {"adds|CalcTest|CalcTest#adds", "add|Test"},
	} {
		for want, list := range map[bool]string{true: names.yes, false: names.no} {
			for name := range strings.SplitSeq(list, "|") {
				if answersTo(id, name) != want {
					t.Errorf("answersTo(%q, %q) = %v", id, name, !want)
				}
			}
		}
	}
}

func instrumented(t *testing.T, root, line, name string) string {
	p := &plan{root: root, scratch: t.TempDir(), name: name, found: &findings{}}
	return strings.ReplaceAll(p.instrument(line, root), p.scratch, "$S")
}

func TestInstrument(t *testing.T) {
	root := project(t, files{"package.json": `{"scripts": {"test": "tsc && jest", "loop": "npm run loop"}}`,
		"node_modules/mocha/package.json": `{"version": "5.2.0"}`})
	for line, want := range map[string]string{
		`X=1 go test -count=3 $PKGS -args -v # all`: `X=1 go test -count=3 $PKGS -json -args -v # all`,
		`uv run --with pytest pytest "a b"`:         `uv run --with pytest pytest "a b" '--junitxml=$S/report-0' --continue-on-collection-errors '--maxfail=0'`,
		`npm test`:                                  `npm test -- --json '--outputFile=$S/report-0' '--bail=0'`,
		`bun run test a`:                            `bun run test a --json '--outputFile=$S/report-0' '--bail=0'`,
		`bun --filter=web test`:                     "",
		`go test 2>/dev/null | grep -v x | tail`:    `go test -json '-count=1'   `,
		`mocha`:                                     "",
		`go test >log`:                              "",
		`! go test | grep FAIL`:                     "",
		`echo a | tail -1 2>/dev/null`:              "",
		`npm test --workspaces`:                     "",
		`npm run loop`:                              "",
		`echo "go test" pytest`:                     "",
		`env A=1 docker run image pytest`:           "",
		`go test (`:                                 "",
	} {
		if want == "" {
			want = line
		}
		if got := instrumented(t, root, line, ""); got != want {
			t.Errorf("%s\n got %s\nwant %s", line, got, want)
		}
	}
}
