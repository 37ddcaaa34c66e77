// Package testrun runs a project's tests and tells what really happened.
package testrun

import (
	"path"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/process"
)

// Run judges each command by its exit code.
func Run(root string, commands []world.Command, _ string) (world.TestResult, error) {
	result := world.TestResult{Status: world.TestsNoRunner}
	for _, command := range commands {
		exit, err := process.Shell{Line: command.Run, Dir: process.From(root, command.Dir), Timeout: command.Timeout}.Run()
		if err != nil {
			return result, err
		}
		result.Status, result.Tail = world.TestsPassed, exit.Tail
		if exit.Code != 0 {
			result.Status = world.TestsFailed
			break
		}
	}
	return result, nil
}

// IsReport reports whether a project path is one of a command's JUnit reports.
func IsReport(command world.Command, name string) bool {
	return command.JUnit != "" && glob.Match(path.Join(command.Dir, command.JUnit), name)
}
