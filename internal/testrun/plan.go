package testrun

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/filetime"
	"github.com/flowgate/flowgate/internal/process"
)

// plan is how one command line is run and read. Each runner that is recognised
// in the line adds its options to it, and its readers and collectors here.
type plan struct {
	root, scratch string
	name          string // of the tests to which a runner may be narrowed
	found         *findings

	env        []string
	readers    []reader
	collectors []func() // called when the command has ended
	streaming  []string // the runners that have a reader of their results
	runners    int      // counts the calls of runners that were met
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
	case "env", "exec", "command", "time", "timeout", "nice", "xvfb-run", "cross-env", "dotenv", "npx", "bunx", "c8", "nyc", "py", "php":
		return true
	case "uv", "poetry", "pipenv", "pdm", "hatch", "rye", "pixi", "coverage", "bundle", "npm", "mise":
		return c.word(1) == "run" || c.word(1) == "exec"
	case "yarn", "pnpm":
		return slices.Contains([]string{"run", "exec", "jest", "vitest", "mocha"}, c.word(1))
	case "node":
		return slices.ContainsFunc(c.words, func(word string) bool { return strings.Contains(word, "node_modules/") })
	default:
		return strings.HasPrefix(program, "python") && c.has("-m")
	}
}

// prepare reports whether a call is one of a runner, and if so sets it up.
func (p *plan) prepare(c call) bool {
	switch program := c.program(); {
	case program == "go" && c.word(c.subcommand("-C")) == "test":
		p.streamed(c, c.hidden.stdout, p.goTest)
	case program == "cargo" && slices.Contains([]string{"test", "t"}, c.word(cargoSubcommand(c))):
		p.streamed(c, c.hidden.stdout || c.hidden.stderr, p.cargoTest)
	case (program == "cargo" || program == "cargo-nextest") && c.word(cargoSubcommand(c)) == "nextest" && c.has("run", "r"):
		p.streamed(c, c.hidden.stderr, p.nextest)
	case program == "unittest":
		p.streamed(c, c.hidden.stderr, p.unittest)
	case junitRunnerOf(c) != nil:
		p.askForJUnit(c, junitRunnerOf(c))
	case (program == "node" || program == "tsx") && c.has("--test"):
		p.nodeTest(c)
	case program == "vitest" || program == "vitest.mjs":
		p.vitest(c)
	case program == "jest" || program == "jest.js" || program == "react-scripts" && c.word(1) == "test":
		p.jest(c)
	case program == "mocha" || program == "_mocha" || program == "mocha.js":
		p.mocha(c)
	case program == "mix" && c.word(1) == "test":
		p.mix(c)
	case mayRunMinitest(c):
		p.minitest()
	case (program == "gradle" || program == "gradlew") && slices.ContainsFunc(c.words[1:], isGradleTestTask):
		p.gradle(c)
	case program == "rspec":
		p.rspec(c)
	case (program == "mvn" || program == "mvnw") && c.has("test", "verify", "package", "install"):
		p.maven(c)
	case slices.Contains([]string{"npm", "pnpm", "yarn", "bun", "deno", "composer"}, program):
		return p.packageScript(c)
	default:
		return false
	}
	p.runners++
	return true
}

// streamed sets up a runner whose results are in its output, unless that goes to
// a file or a program, which may count on its usual form.
func (p *plan) streamed(c call, hidden bool, setUp func(call)) {
	if !hidden {
		setUp(c)
	}
}

// stream has a runner's results read from the output, once however many calls
// of it the line has.
func (p *plan) stream(runner string, read reader, end func()) {
	p.found.byTest = true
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

// watchCrash has a line that holds the phrase put every result in doubt.
func (p *plan) watchCrash(phrase string) {
	p.readers = append(p.readers, func(line string) string {
		if strings.Contains(line, phrase) && !slices.Contains(p.found.crashes, "") {
			p.found.crash("")
		}
		return line
	})
}

// report gives a new file for a runner to write, and has it parsed afterwards.
func (p *plan) report(parse func(data []byte) error) string {
	return p.reportAt(p.newReport(), parse)
}

func (p *plan) newReport() string {
	return filepath.Join(p.scratch, fmt.Sprintf("report-%d", len(p.collectors)))
}

// reportAt has a file parsed afterwards, if the command writes it.
func (p *plan) reportAt(file string, parse func(data []byte) error) string {
	p.found.byTest = true
	before, _ := os.Stat(file)
	p.collectors = append(p.collectors, func() {
		if now, err := os.Stat(file); err != nil || now.Size() == 0 || !isRewritten(before, now) {
			p.found.unreported = true
		} else {
			p.parse(file, "the runner's report", parse)
		}
	})
	return file
}

func isRewritten(was, now fs.FileInfo) bool {
	return was == nil || !os.SameFile(was, now) || !filetime.Changed(was).Equal(filetime.Changed(now))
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

// namesPath reports whether a name may stand for a folder, or for a file by less
// than its whole path.
func namesPath(root, name string) bool {
	if name == "" || strings.Contains(name, scopeMark) || strings.Contains(name, titleMark) || isFile(filepath.Join(root, name)) {
		return false
	}
	const deepest = 8
	return slices.ContainsFunc(testFiles(root, deepest, "*"), func(file string) bool {
		return strings.Contains("/"+file+"/", "/"+path.Clean(name)+"/")
	})
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}
