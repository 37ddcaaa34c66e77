package sim

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/shell"
)

// answers is the part of a World that would start a process.
type answers struct {
	env      map[string]string
	approved []string
	commands map[string]commandAnswer
	runs     map[string]commandAnswer
	tests    testAnswers
	// before is the suite's baseline: the first answer, if it came before any
	// edit, unless the scenario says. Others are the files that others changed.
	before world.TestResult
	worked bool
	others []string

	// ran and unanswered are the `run` lines and the questions of one step.
	ran        []string
	unanswered []string
}

func newAnswers() *answers {
	return &answers{env: map[string]string{}, commands: map[string]commandAnswer{}, runs: map[string]commandAnswer{}}
}

func (a *answers) learn(f facts) {
	maps.Copy(a.env, f.env)
	a.approved = slices.Concat(a.approved, f.approved)
	maps.Copy(a.commands, f.commands)
	maps.Copy(a.runs, f.runs)
	if f.tests == nil {
		return
	}
	switch a.tests = *f.tests; {
	case a.tests.before.Status != "":
		a.before, a.worked = a.tests.before, true
	case !a.worked && a.before.Status == "" && a.tests.suite.Status != statusPending:
		a.before = a.tests.suite
	}
}

// lack notes a question that the scenario does not answer.
func (a *answers) lack(question, example string) error {
	advice := fmt.Sprintf("%s has no answer; give one before it is needed, as in `%s`", question, example)
	if !slices.Contains(a.unanswered, advice) {
		a.unanswered = append(a.unanswered, advice)
	}
	return world.ErrNotRun
}

func (a *answers) Env(name string) string { return a.env[name] }

func (*answers) Allowed() bool { return true }

func (a *answers) Approved(text string) (bool, error) { return slices.Contains(a.approved, text), nil }

func (a *answers) Approve(text string) error {
	a.approved = append(a.approved, text)
	return nil
}

func (c commandAnswer) result() (world.CommandResult, error) {
	if c.pending {
		return world.CommandResult{}, world.ErrPending
	}
	return world.CommandResult{OK: c.code == 0, Code: c.code, Tail: c.tail}, nil
}

func (a *answers) Command(name string, _ []string) (world.CommandResult, error) {
	if answer, ok := a.commands[name]; ok {
		return answer.result()
	}
	return world.CommandResult{}, a.lack(fmt.Sprintf("command(%q)", name), fmt.Sprintf("commands: { %s: { code: 0 } }", inline(name)))
}

func (a *answers) Run(line string) (world.CommandResult, error) {
	a.ran = append(a.ran, line)
	if answer, ok := a.runs[line]; ok {
		return answer.result()
	}
	calls := shell.Parse(line, nil).Calls
	// In reverse order "git push" comes before "git", which says less.
	for _, entry := range slices.Backward(slices.Sorted(maps.Keys(a.runs))) {
		if slices.ContainsFunc(calls, func(call shell.Call) bool { return call.Matches(entry) }) {
			return a.runs[entry].result()
		}
	}
	return world.CommandResult{OK: true}, nil
}

func (a *answers) Tests(name string, _ []string) (world.TestResult, error) {
	if result, ok := a.tests.named[name]; ok {
		return settled(result)
	}
	switch {
	case a.tests.suite.Status == "" && name == "":
		return world.TestResult{}, a.lack("tests()", "tests: { passed: [TestName] }")
	case a.tests.suite.Status == "":
		return world.TestResult{}, a.lack(fmt.Sprintf("tests(%q)", name), fmt.Sprintf("tests: { passed: [%s] }", inline(name)))
	case name == "":
		return settled(a.tests.suite)
	}
	return settled(only(name, a.tests.suite))
}

func (a *answers) TestsWith(command world.Command, _ []string) (world.TestResult, error) {
	result, ok := a.tests.with[command.Run]
	if !ok {
		result = a.tests.suite
	}
	if result.Status == "" {
		return result, a.lack(fmt.Sprintf("the test command %q", command.Run), "tests: { passed: [TestName] }")
	}
	return settled(result)
}

func (a *answers) TestsAgain([]string) (world.TestResult, error) {
	if a.tests.again.Status == "" {
		return a.Tests("", nil)
	}
	return settled(a.tests.again)
}

func (a *answers) TakeBaseline([]string, []string) error {
	if a.worked || a.before.Status != "" {
		return nil
	}
	_, err := settled(a.tests.suite)
	return err
}

func (a *answers) TestBaseline([]string) (world.TestBaseline, error) {
	return world.TestBaseline{Result: a.before, Others: a.others}, nil
}

func settled(result world.TestResult) (world.TestResult, error) {
	if result.Status == statusPending {
		return world.TestResult{}, world.ErrPending
	}
	return result, nil
}

// only is what running one test of a suite would show. A suite that lists no
// test stands for each of them.
func only(name string, suite world.TestResult) world.TestResult {
	if len(suite.Passed)+len(suite.Failed)+len(suite.Skipped) == 0 || suite.Status != world.TestsPassed && suite.Status != world.TestsFailed {
		return suite
	}
	named := func(ids []string) []string {
		return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !strings.Contains(id, name) })
	}
	return withStatus(world.TestResult{Passed: named(suite.Passed), Failed: named(suite.Failed), Skipped: named(suite.Skipped), Tail: suite.Tail})
}

// withStatus fills in the status that a result's lists imply.
func withStatus(result world.TestResult) world.TestResult {
	implied := world.TestsEmpty
	if len(result.Failed) > 0 {
		implied = world.TestsFailed
	} else if len(result.Passed) > 0 {
		implied = world.TestsPassed
	}
	result.Status = cmp.Or(result.Status, implied)
	return result
}
