package setup

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/flowgate/flowgate/cmd/internal/hosts"
	"github.com/flowgate/flowgate/internal/jsonedit"
	"github.com/flowgate/flowgate/internal/text"
)

// guard starts each hook's command. Without it, a teammate who lacks the binary
// would have every prompt and tool refused by some hosts.
const guard = "command -v flowgate >/dev/null || exit 0; "

// With exec, the hook's parent is the host, which is how /clear is followed.
const launcher = guard + "exec "

func hookCall(host *hosts.Host, event string) string {
	if host.Name == "copilot" {
		return "flowgate hook copilot " + event
	}
	return "flowgate hook " + host.Name
}

// Any event may run a test suite, but a host that is quitting won't wait.
const (
	hookTimeout       = 10 * time.Minute
	sessionEndTimeout = 3 * time.Second
)

func isSessionEnd(event string) bool { return strings.EqualFold(event, "SessionEnd") }

// AddHost plans a host's hooks, permissions and agents. The agents are NAME.md
// files in Claude Code's format.
// Those in the packs' folders come on top, the last pack's uppermost.
func (p *Plan) AddHost(host *hosts.Host, agents fs.FS, packs ...string) error {
	t := targetOf(host)
	if err := p.editSettings(host, addHooks); err != nil {
		return err
	}
	content, _, _ := p.Read(host.File) // It has just been read.
	if problem, mend := rejection(host, content); problem != "" {
		p.Notes = append(p.Notes, problem+"; "+mend)
	}
	if t.permitsFile != "" {
		rules := "# Lets the agent report to flowgate unasked, and outside the sandbox, as hooks run.\n" + strings.Join(t.permits(), "\n") + "\n"
		if err := p.Install(t.permitsFile, []byte(rules), "lets the agent run flowgate fire, status and ask"); err != nil {
			return err
		}
	}
	if err := p.ignoreMemory(t); err != nil {
		return err
	}
	return p.addAgents(t, agents, packs)
}

// RemoveHost plans to undo AddHost.
func (p *Plan) RemoveHost(host *hosts.Host) error {
	t := targetOf(host)
	if err := p.editSettings(host, removeHooks); err != nil {
		return err
	}
	delete(p.record.Before, host.File)
	if t.permitsFile != "" {
		if err := p.Uninstall(t.permitsFile, "permissions"); err != nil {
			return err
		}
	}
	if t.memory != "" {
		if err := p.Uninstall(t.memory, "kept the agents' memory out of git"); err != nil {
			return err
		}
	}
	return p.Uninstall(t.agents, "agent")
}

func (t target) permits() []string {
	if t.permit == "" {
		return nil
	}
	return []string{fmt.Sprintf(t.permit, "fire"), fmt.Sprintf(t.permit, "status"), fmt.Sprintf(t.permit, "ask")}
}

// settings is a host's settings file while it is being edited.
type settings struct {
	*jsonedit.Document
	host   *hosts.Host
	target target
	before *original
	// changed describes each change, and notes what was left.
	changed []string
	notes   []string
}

func (p *Plan) editSettings(host *hosts.Host, edit func(*settings) error) error {
	file, err := p.open(host.File)
	if err != nil {
		return err
	}
	before := p.record.Before[host.File]
	s := &settings{host: host, target: targetOf(host), before: &before}
	if s.Document, err = jsonedit.Parse(file.text); err == nil {
		if before.Blanks != nil {
			s.Blanks = before.Blanks
		}
		err = edit(s)
	}
	if err != nil {
		return fmt.Errorf("%s:%w; mend that and try again", host.File, err)
	}
	p.Notes = append(p.Notes, s.notes...)
	if len(s.changed) == 0 {
		p.record.Before[host.File] = before
		return nil
	}
	if file.exists && strings.TrimSpace(file.text) == "" {
		before.Text = &file.text
	}
	before.Blanks = s.Blanks
	p.record.Before[host.File] = before

	what := strings.Join(s.changed, "; ")
	switch {
	case !s.Vacant():
		return p.Write(host.File, file.bytes(s.String()), what)
	case before.Text != nil:
		return p.Write(host.File, file.bytes(*before.Text), what)
	}
	p.Delete(host.File, what)
	return nil
}

func addHooks(s *settings) error {
	// What is there on the first visit is the person's own.
	first := !s.before.Visited
	s.before.Visited = true
	theirs := func(entry string) {
		if first && !slices.Contains(s.before.Entries, entry) {
			s.before.Entries = append(s.before.Entries, entry)
		}
	}
	var present []string
	for _, hook := range s.host.HooksIn(s.Get()) {
		present = append(present, hook.Event)
		theirs(hook.Event)
	}
	if s.target.flat && s.Get("version") != nil {
		theirs("version")
	} else if s.target.flat && len(s.Keys("hooks")) == 0 {
		if err := s.Add("1", "version"); err != nil {
			return err
		}
	}
	missing := slices.DeleteFunc(slices.Clone(s.host.Events), func(event string) bool { return slices.Contains(present, event) })
	for _, event := range missing {
		if err := s.Append(s.entry(event), "hooks", event); err != nil {
			return err
		}
	}
	if len(missing) > 0 {
		s.changed = append(s.changed, s.host.Title+"'s hooks")
	}
	if s.target.permitsAt == nil {
		return nil
	}
	var allowed []string
	_ = json.Unmarshal(s.Get(s.target.permitsAt...), &allowed) // Append reports a wrong shape.
	added := false
	for _, permit := range s.target.permits() {
		if slices.Contains(allowed, permit) {
			theirs(permit)
			continue
		}
		if err := s.Append(strconv.Quote(permit), s.target.permitsAt...); err != nil {
			return err
		}
		added = true
	}
	if added {
		s.changed = append(s.changed, "lets the agent run flowgate fire, status and ask")
	}
	return nil
}

// entry is the JSON that registers flowgate for an event.
func (s *settings) entry(event string) string {
	limit := hookTimeout
	if isSessionEnd(event) {
		limit = sessionEndTimeout
	}
	timeout := fmt.Sprintf("%q:%d", s.host.TimeoutKey, limit/s.host.TimeoutUnit)
	call := hookCall(s.host, event)
	switch s.host.Name {
	case "copilot":
		windows := "if (Get-Command flowgate -ErrorAction Ignore) { " + call + " }"
		return fmt.Sprintf(`{"type":"command","bash":%q,"powershell":%q,%s}`, launcher+call, windows, timeout)
	case "gemini":
		// It signs each message with the hook's name, or else the whole command.
		return fmt.Sprintf(`{"hooks":[{"name":"flowgate","type":"command","command":%q,%s}]}`, launcher+call, timeout)
	case "cursor":
		if event == "stop" || event == "subagentStop" {
			timeout += `,"loop_limit":null` // flowgate keeps its own count.
		}
		return fmt.Sprintf(`{"command":%q,%s}`, launcher+call, timeout)
	}
	return fmt.Sprintf(`{"hooks":[{"type":"command","command":%q,%s}]}`, launcher+call, timeout)
}

func removeHooks(s *settings) error {
	dropped := 0
	for _, event := range s.Keys("hooks") {
		dropped += s.Drop(func(entry json.RawMessage) bool {
			var handler struct{ Command, Bash string }
			_ = json.Unmarshal(entry, &handler) // Another shape is not ours.
			return s.before.isInitsHook(s.host, event, cmp.Or(handler.Command, handler.Bash))
		}, "hooks", "hooks", event)
	}
	if dropped > 0 {
		s.changed = append(s.changed, s.host.Title+"'s hooks")
		if s.target.flat && len(s.Keys("hooks")) == 0 && !slices.Contains(s.before.Entries, "version") {
			s.Delete("version")
		}
	}
	var kept []string
	for _, hook := range s.host.HooksIn(s.Get()) {
		kept = append(kept, hook.Event)
	}
	if len(kept) > 0 {
		s.notes = append(s.notes, fmt.Sprintf("kept your own flowgate hook for %s in %s", text.List(slices.Compact(kept), 4), s.host.File))
	}
	ourPermit := func(entry json.RawMessage) bool {
		var permit string
		return json.Unmarshal(entry, &permit) == nil && slices.Contains(s.target.permits(), permit) && !slices.Contains(s.before.Entries, permit)
	}
	if (dropped > 0 || s.before.Visited) && s.target.permitsAt != nil && s.Drop(ourPermit, "", s.target.permitsAt...) > 0 {
		s.changed = append(s.changed, "permissions")
	}
	return nil
}

// isInitsHook allows for a command that the person has since changed, unless it
// now does more than call flowgate.
func (o original) isInitsHook(host *hosts.Host, event, command string) bool {
	switch {
	case slices.Contains(o.Entries, event):
		return false
	case !o.Visited:
		return command == launcher+hookCall(host, event)
	}
	return host.IsHookCommand(command) && !strings.ContainsAny(strings.TrimPrefix(command, guard), ";&|\n")
}

// HasHosts reports whether init has set up any host that the plan leaves so.
func (p *Plan) HasHosts() bool {
	return slices.ContainsFunc(hosts.All(), func(host *hosts.Host) bool { return p.record.Before[host.File].Visited })
}
