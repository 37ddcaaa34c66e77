package testrun

import (
	"regexp"
	"strings"
	"sync"
)

// buildFailure matches the lines with which runners say that code did not
// compile or load. Each is tied to the start of a line, so that a failing test
// which quotes one stays a failing test.
var buildFailure = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join([]string{
		`FAIL\s+\S+ \[(?:build|setup) failed\]`,                  // Go
		`error: could not compile `,                              // cargo
		`\[ERROR\] COMPILATION ERROR`,                            // Maven
		`Execution failed for task '[^']*:compile\w+'`,           // Gradle
		`\S+\(\d+,\d+\): error (?:CS|TS)\d+:`,                    // .NET, tsc
		`!+ Interrupted: \d+ errors? during collection`,          // pytest
		`ImportError: Failed to import test module`,              // unittest
		` {0,2}● Test suite failed to run`,                       // jest
		`\d+ examples?, .* errors? occurred outside of examples`, // RSpec
	}, "|") + `)`)
})

// noticeBuildFailure reads the output of a command whose runner is not known,
// such as one behind make.
func (f *findings) noticeBuildFailure(line string) string {
	f.broken = f.broken || buildFailure().MatchString(line)
	return line
}
