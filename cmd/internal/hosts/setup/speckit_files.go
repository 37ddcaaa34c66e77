package setup

import (
	"embed"
	"fmt"
	"strings"

	"github.com/flowgate/flowgate/cmd/internal/hosts"
)

//go:embed speckit_templates
var templates embed.FS

// stage is a command of the spec-kit extension: one stage of the speckit flow.
type stage struct {
	name, description string
	// modifiers tells the agent how the person's words become params.
	modifiers string
	// hook is the spec-kit event that calls it. With no prompt it is mandatory.
	hook, prompt string
}

func stages() []stage {
	const feature = "a feature's name is `feature=NAME`; "
	return []stage{
		{
			name: "setup", description: "Record how the tests are run, and have flowgate prove each command",
			modifiers: "`refresh` is `refresh=true`; a path is `subtree=PATH`; `--no-constitution` is `constitution=skip`; " +
				"`--constitution-only` is `constitution=only`",
		},
		{
			name: "plan", description: "Derive the feature's test list, and tie the tasks to it",
			modifiers: feature + "`refresh` is `refresh=true`; `outer-only` and `inside-out` are values of `loop=`; `--no-tasks` is `tasks=false`",
			hook:      "after_tasks", prompt: "Derive the test list now?",
		},
		{
			name: "run", description: "Take each behavior through red, green and refactor, checked by flowgate",
			modifiers: "ids are `ids=U3,U4`; `next`, `outer`, `resume` and `tcr` are `next=true` and so on; `--no-commit` is `commit=false`; `all` is none",
			hook:      "before_implement",
		},
		{
			name: "verify", description: "Have the verifier audit the feature's tests",
			modifiers: feature + "`quick`, `deep` and `branch` are `quick=true` and so on; `--no-tasks` is `tasks=false`; " +
				"`sweep`, or a question about all features, is `sweep=true`",
			hook: "after_implement", prompt: "Audit the tests now?",
		},
	}
}

func (s stage) command() string { return "speckit." + extensionID + "." + s.name }

func (s stage) skillName() string { return "speckit-" + extensionID + "-" + s.name }

func (s stage) body() string {
	return fmt.Sprintf(`Run this in the project's root:

    flowgate start speckit begin=%[1]s end=%[1]s

The person's input, which may be empty: $ARGUMENTS

Add a param to that line for each modifier in it: %[2]s.

Do what flowgate prints. Each time you have done what a state asks, run `+"`flowgate fire check`"+`: it checks the work,
and prints what is unmet or what comes next. Go on until it says that speckit has finished, and report the outcome.

If a spec-kit command called this one, return to it only after `+"`pass`"+`. On any other outcome, or when flowgate waits for
the person or is not installed, tell them and stop. If this session has a run already, `+"`flowgate status`"+` says what it needs.
`, s.name, s.modifiers)
}

func (s stage) markdown() string {
	return fmt.Sprintf("---\ndescription: %q\n---\n\n%s", s.description, s.body())
}

// skill has the metadata by which `specify extension remove` knows it for the extension's.
func (s stage) skill() string {
	return fmt.Sprintf("---\nname: %s\ndescription: %q\nmetadata:\n  source: extension:%s\n---\n\n%s", s.skillName(), s.description, extensionID, s.body())
}

func (s stage) toml() string {
	return fmt.Sprintf("description = %q\n\nprompt = '''\n%s'''\n", s.description, strings.ReplaceAll(s.body(), "$ARGUMENTS", "{{args}}"))
}

// hookFields are what the manifest and the project's registry both say of a hook.
func (s stage) hookFields() string {
	if s.prompt == "" {
		return fmt.Sprintf("command: %s, optional: false, description: %q", s.command(), s.description)
	}
	return fmt.Sprintf("command: %s, optional: true, prompt: %q, description: %q", s.command(), s.prompt, s.description)
}

func manifest() string {
	var commands, hooks strings.Builder
	for _, s := range stages() {
		fmt.Fprintf(&commands, "    - { name: %s, file: commands/%s.md, description: %q }\n", s.command(), s.name, s.description)
		if s.hook != "" {
			fmt.Fprintf(&hooks, "  %s: { %s }\n", s.hook, s.hookFields())
		}
	}
	// Before 0.11.9, spec-kit's commands announce a mandatory hook and do not run it.
	return fmt.Sprintf(`schema_version: "1.0"
extension:
  id: %s
  name: flowgate
  version: %q
  description: Test-driven implementation, with each red and green checked by flowgate.
requires:
  speckit_version: ">=0.11.9"
provides:
  commands:
%shooks:
%s`, extensionID, extensionVersion, &commands, &hooks)
}

// commandHome is where spec-kit puts a host's commands.
type commandHome struct {
	// integration is spec-kit's name for the host.
	integration string
	// skills is the folder of skills. Commands that are plain files, as all
	// were in older projects, are folder/NAME+suffix.
	skills, folder, suffix string
}

func commandHomeOf(host *hosts.Host) commandHome {
	switch host.Name {
	case "codex":
		return commandHome{integration: "codex", skills: ".agents/skills/"}
	case "gemini":
		return commandHome{integration: "gemini", folder: ".gemini/commands/", suffix: ".toml"}
	case "copilot":
		return commandHome{integration: "copilot", skills: ".github/skills/", folder: ".github/prompts/", suffix: ".prompt.md"}
	case "cursor":
		return commandHome{integration: "cursor-agent", skills: ".cursor/skills/", folder: ".cursor/commands/", suffix: ".md"}
	case "opencode":
		return commandHome{integration: "opencode", folder: ".opencode/commands/", suffix: ".md"}
	case "qwen":
		return commandHome{integration: "qwen", folder: ".qwen/commands/", suffix: ".md"}
	default:
		return commandHome{integration: "claude", skills: ".claude/skills/", folder: ".claude/commands/", suffix: ".md"}
	}
}

// render gives a command in the form that the project's spec-kit commands have.
func (h commandHome) render(s stage, plainFiles bool) (name, content string) {
	switch {
	case h.suffix == ".toml":
		return h.folder + s.command() + h.suffix, s.toml()
	case plainFiles || h.skills == "":
		return h.folder + s.command() + h.suffix, s.markdown()
	}
	return h.skills + s.skillName() + "/SKILL.md", s.skill()
}
