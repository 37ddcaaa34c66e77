// Package testrun runs a project's tests and tells what really happened. An
// exit code is not enough: every runner exits 0 when all tests are skipped, and
// most exit alike for a failed assertion and for code that does not compile.
package testrun

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/process"
	"github.com/flowgate/flowgate/internal/text"
)

// Run runs the commands, or with none those that Detect finds, and joins their
// results. A name other than "" asks for that test alone.
func Run(root string, commands []world.Command, name string) (world.TestResult, error) {
	detected := sync.OnceValue(func() []world.Command { return Detect(root) })
	if len(commands) == 0 {
		commands = detected()
	}
	if len(commands) == 0 {
		return new(findings).result(world.TestsNoRunner, "No test runner was found. Name one as `commands.test` in .flowgate/config.yaml."), nil
	}
	var results, absent []world.TestResult
	var notRun []string
	for _, command := range commands {
		found, one, err := runOne(root, command, name)
		if err != nil {
			return world.TestResult{}, err
		}
		if len(commands) == 1 {
			return one, nil
		}
		one.Tail = fmt.Sprintf("$ %s  # in %s\n%s", text.Line(command.Run, 100), path.Clean(command.Dir), one.Tail)
		if found.has(name) {
			return one, nil
		}
		// Nobody chose a command that was detected, even if init has written it down.
		if one.Status == world.TestsNoRunner && len(found.cases) == 0 && slices.ContainsFunc(detected(), func(other world.Command) bool {
			return other.Run == command.Run && path.Clean(other.Dir) == path.Clean(command.Dir)
		}) {
			absent = append(absent, one)
			notRun = append(notRun, "`"+command.Run+"`"+when(path.Clean(command.Dir) != ".", " in "+command.Dir))
		} else {
			results = append(results, one)
		}
	}
	all := Join(results)
	if len(absent) > 0 && all.Status == world.TestsEmpty {
		return Join(append(results, absent...)), nil
	}
	if all.NotRun = notRun; len(notRun) > 0 {
		all.Tail += "\nNot run, since the runner is not installed: " + strings.Join(notRun, ", ") + "."
	}
	return all, nil
}

// Join makes one result of those of several commands. With none, no test ran.
func Join(results []world.TestResult) world.TestResult {
	if len(results) == 1 {
		return results[0]
	}
	var all findings
	var notRun []string
	worst := world.TestResult{Status: world.TestsEmpty, Tail: "No test command covers the changed files."}
	for i, one := range results {
		for ended, ids := range map[outcome][]string{skipped: one.Skipped, passed: one.Passed, failed: one.Failed} {
			for _, id := range ids {
				all.add(id, ended)
			}
		}
		notRun = append(notRun, one.NotRun...)
		if i == 0 || severity(one.Status) > severity(worst.Status) {
			worst = one
		}
	}
	joined := all.result(worst.Status, worst.Tail)
	joined.NotRun = notRun
	return joined
}

// severity orders statuses. An empty runner takes nothing from a passing one,
// but one that is missing leaves part of the project unproved.
func severity(status string) int {
	return slices.Index([]string{
		world.TestsEmpty, world.TestsPassed, world.TestsNoRunner, world.TestsFailed, world.TestsBroken, world.TestsTimeout,
	}, status)
}

func runOne(root string, command world.Command, name string) (*findings, world.TestResult, error) {
	scratch, err := os.MkdirTemp("", "flowgate-tests-")
	if err != nil {
		return nil, world.TestResult{}, err
	}
	defer os.RemoveAll(scratch)
	dir := process.From(root, command.Dir)
	p := &plan{root: root, scratch: scratch, name: name, found: &findings{}}
	if namesPath(root, name) {
		p.name = "" // Runners filter by title, which would leave some of its tests out.
	}
	line := command.Run
	if command.JUnit != "" {
		p.readReports(dir, command.JUnit, true)
	} else {
		line = p.instrument(line, dir)
	}
	if p.err != nil {
		return nil, world.TestResult{}, p.err
	}
	if p.unavailable != "" {
		return p.found, p.found.result(world.TestsNoRunner, p.unavailable), nil
	}
	p.readers = append(p.readers, p.found.notice)
	dropStaleBytecode(dir)

	out := &output{plan: p}
	exit, err := process.Shell{Line: line, Dir: dir, Env: p.env, Timeout: command.Timeout, Output: out}.Run()
	if err != nil {
		return nil, world.TestResult{}, err
	}
	out.finish()
	for _, collect := range p.collectors {
		collect()
	}
	if exit.Code == 0 {
		exit.Code = p.pipedCode()
	}
	status := p.found.judge(exit, name)
	fmt.Fprintln(&out.tail, strings.Join(p.found.notes, "\n"))
	return p.found, p.found.result(status, out.tail.String()), nil
}

func byExitCode(exit process.Exit) string {
	switch {
	case exit.TimedOut:
		return world.TestsTimeout
	case exit.Code == process.CodeNotFound || exit.Code == process.CodeNotExecutable:
		return world.TestsNoRunner
	case exit.Code != 0:
		return world.TestsFailed
	}
	return world.TestsPassed
}

// IsReport reports whether a project path is one of a command's JUnit reports.
func IsReport(command world.Command, name string) bool {
	return command.JUnit != "" && glob.Match(path.Join(command.Dir, command.JUnit), name)
}
