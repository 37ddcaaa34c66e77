package testrun

import (
	"slices"
	"strings"
)

func cargoSubcommand(c call) int { return c.subcommand("--color", "--config", "-C", "-Z") }

func (p *plan) cargoTest(c call) {
	if !c.has("--no-fail-fast") {
		c.insert(cargoSubcommand(c), "--no-fail-fast")
	}
	c.replace("", "-q", "--quiet") // It prints dots for names.
	p.env = append(p.env, "CARGO_TERM_QUIET=false")
	lines := &cargoLines{found: p.found}
	p.stream("cargo", lines.read, lines.abandon)
	p.narrowCargo(c)
	if c.hidden.split {
		// Targets are named on one stream and their tests on the other.
		end := c.nodes[len(c.nodes)-1].End()
		c.line.put(end, end, " 2>&1")
	}
}

// narrowCargo filters by the name's last part, unless that may be a target,
// which the harness does not count as part of a test's name.
func (p *plan) narrowCargo(c call) {
	filter := lastPart(p.name, scopeMark)
	if !isIdentifier(filter) || filter == "doc" || filter == p.name && isCargoTarget(c.dir, filter) {
		return
	}
	if !c.has("--") {
		c.insert(len(c.words)-1, "--")
	}
	c.insert(len(c.words)-1, filter)
}

func isCargoTarget(dir, name string) bool {
	return slices.ContainsFunc(testFiles(dir, 2*searchDepth, "Cargo.toml", "*.rs"), func(file string) bool {
		if strings.HasSuffix(file, ".toml") {
			return strings.Contains(crateName(contents(dir, file)), `"`+name+`"`)
		}
		file = "/" + crateName(strings.TrimSuffix(strings.TrimSuffix(file, ".rs"), "/main"))
		return strings.HasSuffix(file, "/tests/"+name) || strings.HasSuffix(file, "/bin/"+name) || strings.HasSuffix(file, "/benches/"+name)
	})
}

func crateName(name string) string { return strings.ReplaceAll(name, "-", "_") }

// cargoLines reads the text of Rust's test harness, its only stable format.
type cargoLines struct {
	found *findings
	// target is the test binary that is running.
	target string
	// unfinished is true from its first test to its result.
	unfinished bool
	// open has the tests whose own output came between name and verdict.
	open []string
	// inRecap is true in the part that repeats what tests printed, and ends
	// with the list of failures.
	inRecap  bool
	failures []string
}

// read parts a line that a test binary left open when it exited, since cargo names the next target on the same one.
func (c *cargoLines) read(line string) string {
	if at := max(strings.LastIndex(line, "     Running "), strings.LastIndex(line, "   Doc-tests ")); at > 0 && c.unfinished && !c.inRecap {
		return c.readWhole(line[:at]) + c.readWhole(line[at:])
	}
	return c.readWhole(line)
}

func (c *cargoLines) readWhole(line string) string {
	trimmed := strings.TrimSpace(line)
	switch {
	case strings.HasPrefix(line, "test result: "):
		for _, id := range c.open {
			c.found.add(id, passed) // A failure of the same id outweighs this.
		}
		for _, id := range c.failures {
			c.found.add(id, failed)
		}
		c.open, c.failures, c.inRecap, c.unfinished = nil, nil, false, false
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
	case strings.HasPrefix(line, "running ") && (strings.HasSuffix(line, " test") || strings.HasSuffix(line, " tests")):
		c.unfinished = true
	}
	return line
}

// isRustFrame knows the lines of a backtrace, which would fill the tail.
func isRustFrame(line string) bool {
	number, _, _ := strings.Cut(line, ": ")
	return strings.HasPrefix(line, "at /rustc/") || number != line && number != "" && strings.Trim(number, "0123456789") == ""
}

// abandon blames the tests that were running when their binary died. The harness
// names them only when it has one thread, so the status does not rest on them.
func (c *cargoLines) abandon() {
	if c.unfinished {
		c.found.crash(c.target + scopeMark)
		c.found.note("The tests of %s ended before all had run.", c.target)
	}
	for _, id := range c.open {
		c.found.add(id, failed)
	}
	c.open, c.unfinished = nil, false
}

// id leaves out the line number of a doc test, "src/lib.rs - add (line 3)",
// which any edit above it would change.
func (c *cargoLines) id(name string) string {
	name, _, _ = strings.Cut(strings.TrimSuffix(name, " - should panic"), " (line ")
	return c.target + scopeMark + strings.TrimSuffix(lastPart(name, " - "), " -")
}
