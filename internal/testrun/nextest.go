package testrun

import (
	"regexp"
	"strings"
)

// nextest is read from the list after its summary. Its JUnit report leaves out
// ignored tests, and a project's own settings decide where that goes.
func (p *plan) nextest(c call) {
	c.drop("--fail-fast", "--ff", "--max-fail")
	c.dropWithValue("--final-status-level")
	if !c.has("--no-fail-fast", "--nff") {
		c.add("--no-fail-fast")
	}
	p.env = append(p.env, "NEXTEST_FINAL_STATUS_LEVEL=all", "NEXTEST_SUCCESS_OUTPUT=never", "NEXTEST_FAILURE_OUTPUT=immediate")
	lines := &nextestLines{found: p.found, verdict: regexp.MustCompile(`^ *([A-Z][A-Z0-9 +/-]*?) \[[^\]]*\] (?:\([^)]*\) )?(\S+) +(\S.*)$`)}
	p.stream("nextest", lines.read, func() {})
	p.watch(&p.found.nothing, "error: no tests to run")
	p.watch(&p.found.missing, "no such command: `nextest`")
	p.narrowCargo(c)
}

type nextestLines struct {
	found *findings
	// verdict matches "PASS [ 0.005s] (4/5) calc::outer tests::adds".
	verdict   *regexp.Regexp
	inSummary bool
}

func (n *nextestLines) read(line string) string {
	switch trimmed := strings.TrimSpace(line); {
	case strings.HasPrefix(line, "error: could not compile"):
		n.found.broken = true
	case strings.HasPrefix(trimmed, "Summary ["):
		n.inSummary = true
	case strings.HasPrefix(trimmed, "Starting "):
		n.inSummary = false
	case isRustFrame(trimmed):
		return ""
	}
	match := n.verdict.FindStringSubmatch(line)
	if match == nil {
		return line
	}
	ended := failed
	switch word, _, _ := strings.Cut(match[1], " "); {
	case word == "SKIP":
		ended = skipped
	case word == "PASS" || word == "LEAK" || word == "SLOW" || word == "FLAKY" || strings.HasSuffix(match[1], "PASS"):
		ended = passed
	}
	if n.inSummary {
		// The ids are those of cargo test.
		n.found.add(crateName(lastPart(match[2], scopeMark, "/"))+scopeMark+match[3], ended)
	}
	return when(ended == failed, line)
}
