package setup

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"

	"github.com/flowgate/flowgate/internal/diag"
	"github.com/flowgate/flowgate/internal/yamltree"
)

//go:embed commands
var commandFiles embed.FS

// slashCommand is one of the prompts that a person can call by name. Its source is in Claude Code's format.
type slashCommand struct {
	name, description string
	source, prompt    string
}

func slashCommands() []slashCommand {
	var commands []slashCommand
	entries, _ := fs.ReadDir(commandFiles, "commands") // The files are embedded.
	for _, entry := range entries {
		data, _ := commandFiles.ReadFile("commands/" + entry.Name())
		head, prompt, _ := strings.Cut(strings.TrimPrefix(string(data), "---\n"), "\n---\n")
		commands = append(commands, slashCommand{
			name:        strings.TrimSuffix(entry.Name(), ".md"),
			description: yamltree.Parse(entry.Name(), []byte(head), &diag.Report{}).Get("description").Text(),
			source:      string(data), prompt: prompt,
		})
	}
	return commands
}

func (p *Plan) addCommands(t target) error {
	if t.commands == "" {
		return nil
	}
	for _, command := range slashCommands() {
		file, content := t.renderCommand(command)
		if err := p.Install(t.commands+file, []byte(content), "slash command"); err != nil {
			return err
		}
	}
	return nil
}

func markdownCommand(c slashCommand) (name, content string) { return c.name + ".md", c.source }

func tomlCommand(c slashCommand) (name, content string) {
	return c.name + ".toml", fmt.Sprintf("description = %q\n\nprompt = '''\n%s'''\n", c.description, strings.ReplaceAll(c.prompt, "$ARGUMENTS", "{{args}}"))
}

// skillCommand is for hosts whose skills are called by name. They fill in no arguments.
func skillCommand(c slashCommand) (name, content string) {
	return c.name + "/SKILL.md", fmt.Sprintf("---\nname: flowgate-%s\ndescription: %q\n---\n\n%s",
		c.name, c.description+" Use it only when the person names it.", strings.ReplaceAll(c.prompt, "$ARGUMENTS", "whatever they wrote beside this skill's name."))
}
