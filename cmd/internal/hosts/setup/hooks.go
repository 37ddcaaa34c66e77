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

// Any event may run a test suite, but a host that is quitting won't wait.
const (
	hookTimeout       = 10 * time.Minute
	sessionEndTimeout = 3 * time.Second
)

func isSessionEnd(event string) bool { return strings.EqualFold(event, "SessionEnd") }

// AddHost plans a host's hooks, permissions, slash commands and agents. The
// agents are NAME.md files in Claude Code's format.
// Those in the packs' folders come on top, the last pack's uppermost.
func (p *Plan) AddHost(host *hosts.Host, agents fs.FS, packs ...string) error {
	if p.forUser && targetOf(host).userFolder == nil {
		return fmt.Errorf("%s has no hooks of its own for all projects; run `flowgate init --host %s` in each", host.Title, host.Name)
	}
	host, t := p.placed(host)
	if err := p.addHookFile(host, t); err != nil {
		return err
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
	if err := p.addCommands(t); err != nil {
		return err
	}
	return p.addAgents(t, agents, packs)
}

func (p *Plan) addHookFile(host *hosts.Host, t target) error {
	if t.module != nil {
		p.record.Before[host.File] = original{Visited: true}
		return p.Install(host.File, []byte(t.module(hookArgs(host, "", p.forUser))), host.Title+"'s hooks")
	}
	if err := p.editSettings(host, addHooks); err != nil {
		return err
	}
	content, _, _ := p.Read(host.File) // It has just been read.
	if problem, mend := rejection(host, content); problem != "" {
		p.Notes = append(p.Notes, problem+"; "+mend)
	}
	return nil
}

// RemoveHost plans to undo AddHost.
func (p *Plan) RemoveHost(host *hosts.Host) error {
	if p.forUser && targetOf(host).userFolder == nil {
		return nil
	}
	host, t := p.placed(host)
	var err error
	if t.module != nil {
		err = p.Uninstall(host.File, host.Title+"'s hooks")
	} else {
		err = p.editSettings(host, removeHooks)
	}
	delete(p.record.Before, host.File)
	for _, part := range []struct{ prefix, what string }{
		{t.permitsFile, "permissions"}, {t.memory, "kept the agents' memory out of git"}, {t.commands, "slash command"}, {t.agents, "agent"},
	} {
		if err == nil && part.prefix != "" {
			err = p.Uninstall(part.prefix, part.what)
		}
	}
	return err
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
	// forUser is set for the person's own settings.
	forUser bool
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
	s := &settings{host: host, target: targetOf(host), before: &before, forUser: p.forUser}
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
	if !first {
		if err := s.renewCommands(); err != nil {
			return err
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
		if err := s.Append(s.target.entry(s.registration(event)), "hooks", event); err != nil {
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

// renewCommands gives the hooks that an earlier release wrote today's command.
// Only that text changes, so a time limit that the person has raised stays.
func (s *settings) renewCommands() (err error) {
	isTheirs := func(event string) bool { return slices.Contains(s.before.Entries, event) }
	first := s.registration(s.host.Events[0])
	old, current := strconv.Quote(first.posix()), strconv.Quote(first.anyShell())
	if !strings.Contains(s.String(), old) || !strings.Contains(s.target.entry(first), current) || slices.ContainsFunc(s.host.Events, isTheirs) {
		return nil
	}
	blanks := s.Blanks
	if s.Document, err = jsonedit.Parse(strings.ReplaceAll(s.String(), old, current)); err == nil {
		s.Blanks, s.changed = blanks, append(s.changed, "hooks that also run in PowerShell")
	}
	return err
}

func (s *settings) registration(event string) registration {
	return newRegistration(s.host, event, s.forUser)
}

func removeHooks(s *settings) error {
	dropped := 0
	for _, event := range s.Keys("hooks") {
		dropped += s.Drop(func(entry json.RawMessage) bool {
			var handler struct{ Command, Bash string }
			_ = json.Unmarshal(entry, &handler) // Another shape is not ours.
			return s.isInitsHook(event, cmp.Or(handler.Command, handler.Bash))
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
func (s *settings) isInitsHook(event, command string) bool {
	ours := s.registration(event)
	switch {
	case slices.Contains(s.before.Entries, event):
		return false
	case !s.before.Visited:
		return command == ours.posix() || command == ours.anyShell()
	}
	rest := strings.TrimPrefix(strings.TrimPrefix(command, hiddenFromPOSIX(ours.powerShell())), guard)
	return s.host.IsHookCommand(command) && !strings.ContainsAny(rest, ";&|\n")
}

// HasHosts reports whether init has set up any host that the plan leaves so.
func (p *Plan) HasHosts() bool {
	return slices.ContainsFunc(hosts.All(), func(host *hosts.Host) bool {
		host, _ = p.placed(host)
		return p.record.Before[host.File].Visited
	})
}
