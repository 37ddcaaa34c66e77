package setup

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/internal/diag"
	"github.com/flowgate/flowgate/internal/text"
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
	// prompt is for the other hosts, which keep no memory for an agent.
	prompt string
}

// addAgents also removes an agent that init wrote and no pack supplies any longer.
func (p *Plan) addAgents(t target, builtin fs.FS, packs []string) error {
	if t.agents == "" {
		return nil
	}
	agents := map[string]agent{}
	if err := readAgents(agents, builtin, "<built-in>"); err != nil {
		return err
	}
	for _, pack := range packs {
		folder := path.Join(pack, "agents")
		if err := readAgents(agents, os.DirFS(p.onDisk(folder)), folder); err != nil {
			return err
		}
	}
	var wanted []string
	for _, name := range slices.Sorted(maps.Keys(agents)) {
		a := agents[name]
		if p.forUser {
			a = a.forAllProjects()
		}
		file, content := t.renderAgent(a)
		wanted = append(wanted, t.agents+file)
		if err := p.Install(t.agents+file, []byte(content), "agent"); err != nil {
			return err
		}
	}
	for _, file := range p.record.writtenUnder(t.agents) {
		if slices.Contains(wanted, file) {
			continue
		}
		if err := p.uninstallFile(file, "agent that is no longer supplied"); err != nil {
			return err
		}
	}
	return nil
}

// readAgents adds the agents of a folder, each in the place of one of its name.
func readAgents(into map[string]agent, files fs.FS, folder string) error {
	names, err := fs.Glob(files, "*.md")
	if err != nil {
		return err
	}
	for _, name := range names {
		if strings.EqualFold(name, "README.md") {
			continue
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return fmt.Errorf("%s: %w", folder, err)
		}
		a, err := parseAgent(folder+"/"+name, text.Decode(data))
		if err != nil {
			return err
		}
		into[a.Name] = a
	}
	return nil
}

func parseAgent(file, source string) (agent, error) {
	var report diag.Report
	rest, opened := strings.CutPrefix(source, "---\n")
	head, prompt, closed := strings.Cut(rest, "\n---\n")
	if !opened || !closed {
		report.Errorf(diag.Start(file), "the agent has no front matter").Hintf("begin the file with its name and description, between two lines of ---")
		return agent{}, report.Err()
	}
	// The blank line stands for the dashes, so that positions are the file's.
	fields := yamltree.Parse(file, []byte("\n"+head), &report)
	var tools []string
	for _, tool := range fields.Get("tools").List() {
		tools = append(tools, tool.Text())
	}
	a := agent{
		Name: fields.Get("name").Text(), Description: fields.Get("description").Text(), Tools: strings.Join(tools, ","),
		Effort: fields.Get("effort").Text(), MaxTurns: fields.Get("maxTurns").Int(),
		source: source, prompt: strings.TrimLeft(prompt, "\n"),
	}
	if fields.Get("memory").Text() != "" {
		a.prompt = withoutMemory(a.prompt)
	}
	switch {
	case report.Errors() > 0:
	case a.Name == "" || strings.TrimSpace(a.Description) == "":
		report.Errorf(diag.Start(file), "the agent needs a name and a description").Hintf("add them to its front matter")
	// The name becomes that of a file.
	case strings.Trim(a.Name, "abcdefghijklmnopqrstuvwxyz0123456789_-") != "":
		fields.Get("name").Errorf("%q cannot name an agent", a.Name).Hintf("use small letters, digits, _ and -")
	}
	return a, report.Err()
}

// forAllProjects takes away an agent's memory, which it would keep in each project that it visits.
func (a agent) forAllProjects() agent {
	head, _, _ := strings.Cut(a.source, "\n---\n")
	kept := slices.DeleteFunc(strings.Split(head, "\n"), func(line string) bool { return strings.HasPrefix(line, "memory:") })
	a.source = strings.Join(kept, "\n") + "\n---\n" + a.prompt
	return a
}

// withoutMemory drops the paragraphs that tell an agent to read its memory, and only those that begin so.
func withoutMemory(prompt string) string {
	kept := slices.DeleteFunc(strings.Split(prompt, "\n\n"), func(paragraph string) bool {
		return strings.HasPrefix(paragraph, "Read your memory")
	})
	return strings.TrimRight(strings.Join(kept, "\n\n"), "\n") + "\n"
}

// ignoreMemory keeps out of git what agents note for themselves. Notes that are
// there already may be shared on purpose, so the person is only told.
func (p *Plan) ignoreMemory(t target) error {
	if t.memory == "" {
		return nil
	}
	file := t.memory + ".gitignore"
	switch entries, _ := os.ReadDir(p.onDisk(t.memory)); {
	case len(entries) == 0:
		return p.Install(file, []byte("*\n!.gitignore\n"), "keeps the agents' memory out of git")
	case !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == ".gitignore" }):
		p.Notes = append(p.Notes, "agents keep notes in "+t.memory+"; have git ignore it, unless you mean to share them")
	}
	return nil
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
