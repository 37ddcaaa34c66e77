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
		`\S+:in .*\((?:Load|Syntax)Error\)$`,                     // Ruby
	}, "|") + `)`)
})

// notice reads the output of any command, also of one whose runner is not known,
// such as one behind make.
func (f *findings) notice(line string) string {
	f.buildFailed = f.buildFailed || !f.byTest && buildFailure().MatchString(line)
	f.lowCoverage = f.lowCoverage || strings.Contains(line, "overage") && lowCoverage().MatchString(line)
	return line
}

// lowCoverage matches what coverage tools say of a threshold that was missed.
var lowCoverage = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:threshold|fail.under|not reached|not (?:been )?met|below|low)\b`)
})
