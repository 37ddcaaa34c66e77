package setup

import (
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/internal/diag"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// agent is a subagent's definition, as Claude Code reads it.
type agent struct {
	Name        string
	Description string
	// Tools are separated by commas.
	Tools    string
	Effort   string
	MaxTurns int

	source string
	prompt string
}

func (p *Plan) addAgents(t target, agents fs.FS) error {
	names, err := fs.Glob(agents, "*.md")
	if err != nil {
		return err
	}
	for _, name := range names {
		a, err := readAgent(agents, name)
		if err != nil {
			return fmt.Errorf("the built-in agent %s: %w", name, err)
		}
		file, content := t.renderAgent(a)
		if err := p.Install(t.agents+file, []byte(content), "agent"); err != nil {
			return err
		}
	}
	return nil
}

func readAgent(agents fs.FS, name string) (agent, error) {
	data, err := fs.ReadFile(agents, name)
	if err != nil {
		return agent{}, err
	}
	head, prompt, _ := strings.Cut(strings.TrimPrefix(string(data), "---\n"), "\n---\n")
	var report diag.Report
	fields := yamltree.Parse(name, []byte(head), &report)
	a := agent{
		Name: fields.Get("name").Text(), Description: fields.Get("description").Text(), Tools: fields.Get("tools").Text(),
		Effort: fields.Get("effort").Text(), MaxTurns: fields.Get("maxTurns").Int(),
		source: string(data), prompt: strings.TrimLeft(prompt, "\n"),
	}
	return a, report.Err()
}

func claudeAgent(a agent) (name, content string) { return a.Name + ".md", a.source }

// The other hosts have models of their own, so those of the source are dropped.

func codexAgent(a agent) (name, content string) {
	head := fmt.Sprintf("name = %q\ndescription = %q\n", a.Name, strings.TrimSpace(a.Description))
	if a.Effort == "low" || a.Effort == "medium" || a.Effort == "high" {
		head += fmt.Sprintf("model_reasoning_effort = %q\n", a.Effort)
	}
	prompt := strings.NewReplacer(`\`, `\\`, `"""`, `""\"`).Replace(a.prompt)
	return a.Name + ".toml", head + "developer_instructions = \"\"\"\n" + prompt + "\"\"\"\n"
}

func geminiAgent(a agent) (name, content string) {
	more := a.toolsAs(map[string]string{
		"Read": "read_file", "Glob": "glob", "Grep": "grep_search", "Write": "write_file", "Edit": "replace",
		"Bash": "run_shell_command", "WebFetch": "web_fetch", "WebSearch": "google_web_search",
	})
	if a.MaxTurns > 0 {
		more += "max_turns: " + strconv.Itoa(a.MaxTurns) + "\n"
	}
	return a.Name + ".md", a.markdown(more)
}

func copilotAgent(a agent) (name, content string) {
	return a.Name + ".agent.md", a.markdown(a.toolsAs(map[string]string{
		"Read": "read", "Glob": "search", "Grep": "search", "Write": "edit", "Edit": "edit",
		"Bash": "execute", "WebFetch": "web", "WebSearch": "web",
	}))
}

func cursorAgent(a agent) (name, content string) { return a.Name + ".md", a.markdown("") }

func (a agent) markdown(more string) string {
	return fmt.Sprintf("---\nname: %s\ndescription: %q\n%s---\n\n%s", a.Name, strings.TrimSpace(a.Description), more, a.prompt)
}

// toolsAs is the `tools` line in another host's names.
func (a agent) toolsAs(names map[string]string) string {
	var tools []string
	for tool := range strings.SplitSeq(a.Tools, ",") {
		if name := names[strings.TrimSpace(tool)]; name != "" && !slices.Contains(tools, name) {
			tools = append(tools, name)
		}
	}
	if len(tools) == 0 {
		return ""
	}
	return "tools: [" + strings.Join(tools, ", ") + "]\n"
}
