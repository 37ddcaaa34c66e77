package guards

import (
	"regexp"
	"strconv"
	"sync"

	"github.com/flowgate/flowgate/engine/flow"
)

// mutantCounts is the summary of a mutation tool. A mutant that no test
// reached has survived.
type mutantCounts struct {
	// Counted is false for output that has no known summary.
	Counted  bool `expr:"counted" json:"counted"`
	Killed   int  `expr:"killed" json:"killed"`
	Survived int  `expr:"survived" json:"survived"`
}

// mutantSummaries has a pattern for each tool. Groups of one name are added up.
var mutantSummaries = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		// Stryker: one or two scores, then killed, timeout, survived and no cov.
		regexp.MustCompile(`All files *\|(?: *(?:\d+\.\d+|n/a|NaN) *\|)+ *(?P<killed>\d+) *\| *(?P<killed>\d+) *\| *(?P<survived>\d+) *\| *(?P<survived>\d+) *\|`),
		// cargo-mutants leaves out a count that is 0.
		regexp.MustCompile(`\d+ mutants? tested[^:\n]*(?::\d+)*: (?:(?P<survived>\d+) missed(?:, )?)?(?:(?P<killed>\d+) caught)?`),
		// Gremlins.
		regexp.MustCompile(`Killed: (?P<killed>\d+), Lived: (?P<survived>\d+), Not covered: (?P<survived>\d+)`),
		// PIT.
		regexp.MustCompile(`>> Generated (?P<total>\d+) mutations Killed (?P<killed>\d+)`),
		// mutmut.
		regexp.MustCompile(`🎉 (?P<killed>\d+) +(?:🫥 (?P<survived>\d+) +)?⏰ (?P<killed>\d+) +🤔 \d+ +🙁 (?P<survived>\d+)`),
	}
})

// mutants reads the last summary, since a tool may print its counts as it goes.
func mutants(_ flow.Scope, output string) (mutantCounts, error) {
	for _, summary := range mutantSummaries() {
		found := summary.FindAllStringSubmatch(output, -1)
		if len(found) == 0 {
			continue
		}
		sums := map[string]int{}
		for i, name := range summary.SubexpNames() {
			count, _ := strconv.Atoi(found[len(found)-1][i]) // a group that is absent counts as none
			sums[name] += count
		}
		return mutantCounts{Counted: true, Killed: sums["killed"], Survived: max(sums["survived"], sums["total"]-sums["killed"])}, nil
	}
	return mutantCounts{}, nil
}
