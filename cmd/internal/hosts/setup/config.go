package setup

import (
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/diag"
	"github.com/flowgate/flowgate/internal/text"
	"github.com/flowgate/flowgate/internal/yamltree"
)

const configFile = ".flowgate/config.yaml"

// inConfigFolder names a file of .flowgate, or of the person's config folder.
func (p *Plan) inConfigFolder(name string) string { return path.Join(path.Dir(p.recordFile), name) }

func (p *Plan) configFile() string { return p.inConfigFolder(path.Base(configFile)) }

// NoFlow is the default flow of a project that has none.
const NoFlow = "none"

// Project is what goes in .flowgate.
type Project struct {
	// Flow is the default flow. An existing config gets it only if Chosen.
	Flow   string
	Chosen bool
	// Tests are the test commands for a new config.
	Tests []world.Command
	// Schemas are the JSON Schemas for editors, by name.
	Schemas map[string][]byte
}

// AddProject plans the config, unless there is one, and the files beside it.
func (p *Plan) AddProject(project Project) error {
	config, err := p.open(p.configFile())
	switch {
	case err != nil:
	case !config.exists && p.forUser:
		err = p.Install(p.configFile(), []byte(fmt.Sprintf(newUserConfig, project.Flow)), "default flow: "+project.Flow)
	case !config.exists:
		err = p.Install(configFile, []byte(newConfig(project)), describeConfig(project))
	case project.Chosen:
		err = p.setDefault(config, project.Flow)
	}
	if err != nil {
		return err
	}
	if err := p.addRules(); err != nil {
		return err
	}
	if !p.forUser {
		if err := p.Install(".flowgate/.gitignore", []byte("/config.local.yaml\n/state/\n"), "keeps runs and personal settings out of git"); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(project.Schemas)) {
		if err := p.Install(p.inConfigFolder("schemas/"+name+".json"), project.Schemas[name], "for completion in editors"); err != nil {
			return err
		}
	}
	return nil
}

const newUserConfig = `# yaml-language-server: $schema=schemas/config.json
version: 1

# This holds in all your projects, wherever a project's own config does not say otherwise.
# The flow that a session gets when it has no run. "flowgate list" shows them all.
default: %s
`

const newRules = `# yaml-language-server: $schema=schemas/rules.json
version: 1

# Rules hold with any flow or none. "flowgate status" lists them, and "flowgate check" applies them in CI.
include: [guardrails] # nothing destructive without your say

rules:
  # pnpm:
  #   deny: { shell: [npm, yarn] }
  #   message: Use pnpm.
  # secrets:
  #   deny: { read: [.env] }
  # no-any:
  #   when: "**/*.ts"
  #   deny: { add: [': any\b'] } # patterns for added lines
  # lint:
  #   require: command("lint").ok # checked before the work is handed over
  # not-on-main:
  #   before: git commit
  #   require: git().branch != "main"
  #   mode: warn
`

// addRules leaves a project alone that has tuned the guardrails as a flow, since the standing set would override that.
func (p *Plan) addRules() error {
	rules := p.inConfigFolder(path.Base(flow.RulesFile))
	for _, name := range []string{rules, p.inConfigFolder("flows/guardrails.yaml")} {
		if file, err := p.open(name); err != nil || file.exists {
			return err
		}
	}
	return p.Install(rules, []byte(newRules), "guardrails, and examples of your own rules")
}

// RemoveProject plans to undo AddProject. The state folder goes too, unless it
// holds runs.
func (p *Plan) RemoveProject(hasRuns bool) error {
	if err := p.restoreDefault(); err != nil {
		return err
	}
	if p.forUser {
		return p.Uninstall(p.inConfigFolder("")+"/", "as init wrote it")
	}
	if _, err := os.Stat(p.onDisk(world.StateDir)); err == nil && hasRuns {
		p.Notes = append(p.Notes, "kept the journals of your runs in "+world.StateDir)
	} else {
		p.Delete(world.StateDir, "holds no run")
	}
	return p.Uninstall(".flowgate/", "as init wrote it")
}

func newConfig(project Project) string {
	config := "# yaml-language-server: $schema=schemas/config.json\nversion: 1\n\n" +
		"# The flow that a session gets when it has no run. `flowgate list` shows them all.\n" +
		"# everyday lets the agent work as usual, tests its changes when it stops, and gives you a receipt.\n" +
		"# triage is stricter (`flowgate init --flow triage`): the agent picks a flow first, and commits.\n" +
		"default: " + project.Flow + "\n\n# What flows run as evidence, with tests() and command(\"NAME\").\n" +
		"# These run with your rights, outside the agent's sandbox, and the agent may have written the tests.\n"
	switch tests := project.Tests; {
	case len(tests) == 0:
		return config + "# commands:\n#   test: make test\n"
	case len(tests) == 1:
		return config + "commands:\n  test: " + commandYAML(tests[0]) + "\n"
	}
	config += "commands:\n  test:\n"
	for _, command := range project.Tests {
		config += "    - " + commandYAML(command) + "\n"
	}
	return config
}

func commandYAML(command world.Command) string {
	if command.Dir == "" && command.JUnit == "" {
		return yamltree.WriteText(command.Run)
	}
	fields := "run: " + strconv.Quote(command.Run)
	if command.Dir != "" {
		fields += ", dir: " + strconv.Quote(command.Dir)
	}
	if command.JUnit != "" {
		fields += ", junit: " + strconv.Quote(command.JUnit)
	}
	return "{ " + fields + " }"
}

func describeConfig(project Project) string {
	var lines []string
	for _, command := range project.Tests {
		lines = append(lines, command.Run)
	}
	if len(lines) == 0 {
		return "default flow: " + project.Flow + "; no tests found"
	}
	return "default flow: " + project.Flow + "; tests: " + text.List(lines, 3)
}

// configLines is a config cut up so that one line can change alone.
type configLines struct {
	lines   []string
	newline string
}

func splitConfig(source string) configLines {
	newline := "\n"
	if strings.Contains(source, "\r\n") {
		newline = "\r\n"
	}
	return configLines{strings.Split(source, newline), newline}
}

func (c configLines) String() string { return strings.Join(c.lines, c.newline) }

// find gives the line of a top-level key, or -1.
func (c configLines) find(key string) int {
	return slices.IndexFunc(c.lines, func(line string) bool {
		name, _, found := strings.Cut(line, ":")
		return found && strings.Trim(strings.TrimRight(name, " "), `"'`) == key
	})
}

func defaultOf(source string) string {
	// A broken config has none, and `validate` says what is wrong with it.
	if name := yamltree.Parse("config.yaml", []byte(source), &diag.Report{}).Get("default"); name.IsScalar() {
		return name.Scalar
	}
	return ""
}

func (p *Plan) setDefault(config editable, flow string) error {
	if defaultOf(config.text) == flow {
		return nil
	}
	c, line, old := splitConfig(config.text), "default: "+flow, ""
	if at := c.find("default"); at >= 0 {
		old = c.lines[at]
		if comment := strings.Index(old, " #"); comment >= 0 {
			line += old[len(strings.TrimRight(old[:comment], " ")):]
		}
		c.lines[at] = line
	} else {
		c.lines = slices.Insert(c.lines, c.find("version")+1, line)
	}
	if defaultOf(c.String()) != flow {
		return fmt.Errorf("%s:1: cannot set its default flow; mend what `flowgate validate` reports, or write `default: %s` yourself", p.configFile(), flow)
	}
	edited := config.bytes(c.String())
	if p.isUnedited(p.configFile(), config.bytes(config.text)) {
		p.record.Written[p.configFile()] = checksum(edited)
	} else {
		before := p.record.Before[p.configFile()]
		if !slices.Contains(before.Entries, old) {
			before.Text = &old
		}
		before.Entries = []string{line}
		p.record.Before[p.configFile()] = before
	}
	return p.Write(p.configFile(), edited, "default flow: "+flow)
}

// restoreDefault undoes setDefault, unless the line has been edited since.
func (p *Plan) restoreDefault() error {
	before := p.record.Before[p.configFile()]
	if before.Text == nil {
		return nil
	}
	delete(p.record.Before, p.configFile())
	config, err := p.open(p.configFile())
	c := splitConfig(config.text)
	at := c.find("default")
	if err != nil || at < 0 || !slices.Contains(before.Entries, c.lines[at]) {
		return err
	}
	if c.lines[at] = *before.Text; *before.Text == "" {
		c.lines = slices.Delete(c.lines, at, at+1)
	}
	return p.Write(p.configFile(), config.bytes(c.String()), "its default flow, as it was")
}
