package testrun

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/process"
)

// plan is how one command line is run and read. Each runner that is recognised
// in the line adds its options to it, and its readers and collectors here.
type plan struct {
	root, scratch string
	name          string // of the one test that is asked for
	found         *findings

	env        []string
	readers    []reader
	collectors []func() // called when the command has ended
	streaming  []string // the runners that have a reader of their results
	scripts    []string // the package scripts being expanded, against cycles
	// unavailable tells why running the line is pointless.
	unavailable string
	err         error
}

// recognise prepares a call of a runner, looking through programs that only
// start another on this machine. One in a container could not write our report.
func (p *plan) recognise(c call) {
	if p.prepare(c) || !launches(c) {
		return
	}
	for i := 1; i < len(c.words); i++ {
		inner := c.from(i)
		if inner.program() == "docker" || inner.program() == "podman" || inner.program() == "ssh" {
			return
		}
		if c.words[i-1] == "--with" || !p.prepare(inner) {
			continue
		}
		// They would fetch it from the network.
		if tool := inner.program(); (c.program() == "npx" || c.program() == "bunx") && !c.has("-y", "--yes") && !installed(c.dir, tool) {
			p.unavailable = fmt.Sprintf("%s is not installed: install the project's packages.", tool)
		}
		return
	}
}

func launches(c call) bool {
	switch program := c.program(); program {
	case "env", "exec", "command", "time", "timeout", "nice", "xvfb-run", "cross-env", "dotenv", "npx", "bunx", "c8", "nyc", "py":
		return true
	case "uv", "poetry", "pipenv", "pdm", "hatch", "rye", "pixi", "coverage", "bundle", "npm", "mise":
		return c.word(1) == "run" || c.word(1) == "exec"
	case "yarn", "pnpm":
		return slices.Contains([]string{"run", "exec", "jest", "vitest"}, c.word(1))
	case "node":
		return slices.ContainsFunc(c.words, func(word string) bool { return strings.Contains(word, "node_modules/") })
	default:
		return strings.HasPrefix(program, "python") && c.has("-m")
	}
}

// prepare reports whether a call is one of a runner, and if so sets it up.
func (p *plan) prepare(c call) bool {
	switch program := c.program(); {
	case program == "go" && (c.word(1) == "test" || c.word(1) == "-C" && c.word(3) == "test") && !c.captured:
		p.goTest(c)
	case program == "cargo" && (c.word(1) == "test" || strings.HasPrefix(c.word(1), "+") && c.word(2) == "test") && !c.captured:
		p.cargoTest(c)
	case program == "unittest" && !c.captured:
		p.unittest(c)
	case program == "pytest" || program == "py.test" || program == "pytest-3":
		p.pytest(c)
	case (program == "node" || program == "tsx") && c.has("--test"):
		p.nodeTest(c)
	case program == "vitest" || program == "vitest.mjs":
		p.vitest(c)
	case program == "jest" || program == "jest.js" || program == "react-scripts" && c.word(1) == "test":
		p.jest(c)
	case program == "rspec":
		p.rspec(c)
	case (program == "mvn" || program == "mvnw") && c.has("test", "verify", "package", "install"):
		p.maven(c)
	case program == "npm" || program == "pnpm" || program == "yarn" || program == "bun":
		return p.packageScript(c)
	default:
		return false
	}
	return true
}

// stream has a runner's results read from the output, once however many calls
// of it the line has.
func (p *plan) stream(runner string, read reader, end func()) {
	if !slices.Contains(p.streaming, runner) {
		p.streaming = append(p.streaming, runner)
		p.readers, p.collectors = append(p.readers, read), append(p.collectors, end)
	}
}

// watch sets a flag when a line of output holds one of the phrases.
func (p *plan) watch(flag *bool, phrases ...string) {
	p.readers = append(p.readers, func(line string) string {
		*flag = *flag || slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(line, phrase) })
		return line
	})
}

// report gives a new file for a runner to write, and has it parsed afterwards.
func (p *plan) report(parse func(data []byte) error) string {
	file := filepath.Join(p.scratch, fmt.Sprintf("report-%d", len(p.collectors)))
	p.collectors = append(p.collectors, func() {
		if info, err := os.Stat(file); err == nil && info.Size() > 0 {
			p.parse(file, "the runner's report", parse)
		}
	})
	return file
}

// maxReportMB bounds a report that is read.
const maxReportMB = 256

func (p *plan) parse(file, label string, parse func(data []byte) error) {
	info, err := os.Stat(file)
	if err == nil && info.Size() > maxReportMB<<20 {
		err = fmt.Errorf("it is larger than the limit of %d MB", maxReportMB)
	}
	var data []byte
	if err == nil {
		data, err = os.ReadFile(file)
	}
	if err == nil {
		err = parse(data)
	}
	if err != nil {
		p.found.broken = true
		p.found.note("Cannot read %s: %v.", label, err)
	}
}

// projectPath gives a file that a runner names as an id has it.
func (p *plan) projectPath(dir, file string) string {
	file = process.From(dir, file)
	if relative, err := filepath.Rel(p.root, file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}

// askedFile splits the name that is asked for into a file below dir, if it
// begins with one, and the rest.
func (p *plan) askedFile(dir string) (file, rest string) {
	scope, rest, _ := strings.Cut(p.name, scopeMark)
	name := filepath.Join(p.root, scope)
	if !isFile(name) {
		return "", p.name
	}
	if relative, err := filepath.Rel(dir, name); err == nil && filepath.IsLocal(relative) {
		file = filepath.ToSlash(relative)
	}
	return file, rest
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}
