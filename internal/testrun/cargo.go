package testrun

import (
	"slices"
	"strings"
)

func (p *plan) cargoTest(c call) {
	if !c.has("--no-fail-fast") {
		c.insert(slices.Index(c.words, "test"), "--no-fail-fast")
	}
	c.replace("", "-q", "--quiet") // It prints dots for names.
	p.env = append(p.env, "CARGO_TERM_QUIET=false")
	lines := &cargoLines{found: p.found}
	p.stream("cargo", lines.read, lines.abandon)
	if filter := lastPart(p.name, scopeMark); isIdentifier(filter) {
		if !c.has("--") {
			c.insert(len(c.words)-1, "--")
		}
		c.insert(len(c.words)-1, filter)
	}
}

// cargoLines reads the text of Rust's test harness, its only stable format.
type cargoLines struct {
	found *findings
	// target is the test binary that is running.
	target string
	// open has the tests whose own output came between name and verdict.
	open []string
	// inRecap is true in the part that repeats what tests printed, and ends
	// with the list of failures.
	inRecap  bool
	failures []string
}

func (c *cargoLines) read(line string) string {
	trimmed := strings.TrimSpace(line)
	switch {
	case strings.HasPrefix(line, "test result: "):
		for _, id := range c.open {
			c.found.add(id, passed) // A failure of the same id outweighs this.
		}
		for _, id := range c.failures {
			c.found.add(id, failed)
		}
		c.open, c.failures, c.inRecap = nil, nil, false
		if strings.Contains(line, "ok. 0 passed") {
			return ""
		}
	case line == "failures:":
		c.inRecap, c.failures = true, []string{}
	case line == "successes:":
		c.inRecap = true
	case isRustFrame(trimmed):
		return ""
	case c.inRecap:
		if c.failures != nil && strings.HasPrefix(line, "    ") {
			c.failures = append(c.failures, c.id(trimmed))
		}
	case strings.HasPrefix(trimmed, "Running ") && strings.HasSuffix(line, ")"):
		c.abandon()
		binary := lastPart(line, "(", "/", `\`)
		c.target = binary[:max(strings.LastIndexByte(binary, '-'), 0)] // The rest is a hash.
	case strings.HasPrefix(trimmed, "Doc-tests "):
		c.abandon()
		c.target = lastPart(line, " ") + scopeMark + "doc"
	case strings.HasPrefix(line, "error: could not compile"):
		c.found.broken = true
	case strings.HasPrefix(line, "test ") && strings.Contains(line, " ..."):
		name, verdict, _ := strings.Cut(line[len("test "):]+" ", " ... ")
		switch id := c.id(name); {
		case verdict == "ok ":
			c.found.add(id, passed)
			return ""
		case verdict == "FAILED ":
			c.found.add(id, failed)
		case strings.HasPrefix(verdict, "ignored"):
			c.found.add(id, skipped)
		default:
			c.open = append(c.open, id)
		}
	case line == "running 0 tests":
		return ""
	}
	return line
}

// isRustFrame knows the lines of a backtrace, which would fill the tail.
func isRustFrame(line string) bool {
	number, _, _ := strings.Cut(line, ": ")
	return strings.HasPrefix(line, "at /rustc/") || number != line && number != "" && strings.Trim(number, "0123456789") == ""
}

// abandon blames the tests that were running when their binary died.
func (c *cargoLines) abandon() {
	for _, id := range c.open {
		c.found.add(id, failed)
	}
	c.open = nil
}

// id leaves out the line number of a doc test, "src/lib.rs - add (line 3)",
// which any edit above it would change.
func (c *cargoLines) id(name string) string {
	name, _, _ = strings.Cut(strings.TrimSuffix(name, " - should panic"), " (line ")
	return c.target + scopeMark + strings.TrimSuffix(lastPart(name, " - "), " -")
}
