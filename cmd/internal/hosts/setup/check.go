package setup

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/cmd/internal/hosts"
	"github.com/flowgate/flowgate/internal/jsonedit"
	"github.com/flowgate/flowgate/internal/text"
)

// Finding is one thing that a check saw, and how to mend it if it is wrong.
type Finding struct {
	Level   Level  `json:"level"`
	Topic   string `json:"topic"`
	Message string `json:"message"`
	Mend    string `json:"mend,omitempty"`
}

// Level is how bad a finding is.
type Level string

// An Error keeps flows from holding; a Warning may.
const (
	OK      Level = "ok"
	Warning Level = "warning"
	Error   Level = "error"
)

// CheckHosts looks at each host that is in use, and at each way in which it has
// flowgate's hooks: the project's, the person's own and the plugin's.
func CheckHosts(root, configDir string, agents fs.FS, packs ...string) []Finding {
	var findings []Finding
	detected, installed := Detect(root), false
	for _, host := range hosts.All() {
		own := hostCheck{root: root, host: host, hooks: projectHooks(host, root)}
		personal := hostCheck{root: root, host: host, hooks: slices.DeleteFunc(userHooks(host), func(hook hosts.Hook) bool { return !isForUser(hook) })}
		all := hostCheck{root: root, host: host}
		if len(personal.hooks) > 0 {
			if plan, _ := NewUserPlan(configDir); plan != nil {
				personal.run(plan, "run `flowgate init --user --host "+host.Name+"`", agents, nil)
			}
		}
		if file := pluginSetting(root); file != "" && host == claudeCode() {
			all.report(OK, "the plugin is turned on in "+file, "")
		}
		hasOthers := len(personal.hooks)+len(all.findings) > 0
		if len(own.hooks) > 0 || !hasOthers && slices.Contains(detected, host) {
			// A damaged record is no reason to skip the rest; init will report it.
			plan, _ := NewPlan(root)
			own.run(plan, "run `flowgate init --host "+host.Name+"`", agents, packs)
		}
		if hasOthers && len(own.hooks) > 0 || len(personal.hooks) > 0 && len(all.findings) > 0 {
			all.report(OK, "each event counts once: the project's hooks come first, then your own, then the plugin's", "")
		}
		if hasOthers || len(own.hooks) > 0 {
			all.hooks = slices.Concat(own.hooks, personal.hooks)
			all.checkUse(len(own.hooks) == 0)
		}
		installed = installed || hasOthers || len(own.hooks) > 0 || !host.LastCall(root).IsZero()
		findings = slices.Concat(findings, own.findings, personal.findings, all.findings)
	}
	if !installed {
		findings = append(findings, Finding{Error, "hooks", "no agent has flowgate's hooks in this project", "run `flowgate init`"})
	}
	return findings
}

type hostCheck struct {
	root     string
	host     *hosts.Host
	hooks    []hosts.Hook
	findings []Finding
}

func (c *hostCheck) report(level Level, message, mend string) {
	c.findings = append(c.findings, Finding{level, c.host.Name, message, mend})
}

// run checks the hooks against what a plan would make of them.
func (c *hostCheck) run(plan *Plan, reinstall string, agents fs.FS, packs []string) {
	last, err := c.host.LastCall(c.root), plan.AddHost(c.host, agents, packs...)
	if c.host, _ = plan.placed(c.host); plan.forUser {
		c.host.File = filepath.ToSlash(plan.onDisk(c.host.File))
	}
	if err != nil {
		problem, mend, _ := strings.Cut(err.Error(), "; ")
		c.report(Error, problem, mend)
		return
	}
	switch {
	case len(c.hooks) == 0 && last.IsZero():
		c.report(Warning, c.host.Title+" is in use, but has no flowgate hooks here", reinstall)
		return
	case len(c.hooks) == 0:
		c.report(Warning, fmt.Sprintf("%s last called %s, but %s has no flowgate hooks", c.host.Title, Ago(last), c.host.File),
			"unless they come from a plugin or other settings, "+reinstall)
		return
	}
	missing := slices.DeleteFunc(slices.Clone(c.host.Events), func(event string) bool {
		return slices.ContainsFunc(c.hooks, func(hook hosts.Hook) bool { return hook.Event == event })
	})
	var stale []string
	for _, change := range plan.Changes {
		stale = append(stale, change.Path)
	}
	content, _, _ := plan.readDisk(c.host.File) // The plan has read it.
	switch problem, mend := rejection(c.host, content); {
	case problem != "":
		c.report(Error, problem, mend)
	case len(missing) > 0:
		c.report(Error, c.host.File+" has no hook for "+text.List(missing, 4), reinstall)
	case len(stale) > 0:
		c.report(Warning, "missing or out of date: "+text.List(stale, 4), reinstall)
	default:
		c.report(OK, "hooks are installed and current in "+c.host.File, "")
	}
	c.checkEntries()
}

// checkUse looks at what holds for all of a host's hooks, wherever they are installed.
func (c *hostCheck) checkUse(forUser bool) {
	if check := targetOf(c.host).checkSwitches; check != nil {
		check(c)
	}
	if last := c.host.LastCall(c.root); last.IsZero() {
		c.report(Warning, c.host.Title+" has never called flowgate here", (&Plan{forUser: forUser}).TrustStep(c.host))
	} else {
		c.report(OK, "last called "+Ago(last), "")
	}
}

// checkEntries looks for hooks that were written or edited by hand.
func (c *hostCheck) checkEntries() {
	var narrowed, hurried, unguarded, doubled, unnamed []string
	for i, hook := range c.hooks {
		if slices.ContainsFunc(c.hooks[:i], func(other hosts.Hook) bool {
			return other.Event == hook.Event && other.Matcher == hook.Matcher && other.Command != hook.Command
		}) {
			doubled = append(doubled, hook.Event)
		}
		if targetOf(c.host).namesEvent && slices.Contains(c.host.Events, hook.Event) && !strings.Contains(hook.Command, " "+hook.Event) {
			unnamed = append(unnamed, hook.Event)
		}
		if isNarrowed(hook) {
			narrowed = append(narrowed, hook.Event)
		}
		if hook.Timeout < time.Second {
			hurried = append(hurried, fmt.Sprintf("%s (%v)", hook.Event, hook.Timeout))
		}
		if !strings.Contains(hook.Command, "exit 0") && targetOf(c.host).module == nil {
			unguarded = append(unguarded, hook.Event)
		}
	}
	if len(doubled) > 0 {
		c.report(Warning, "flowgate is called twice for "+text.List(doubled, 4)+", so each event counts twice", "keep one hook for each, in "+c.host.File)
	}
	if len(unnamed) > 0 {
		c.report(Error, "the command does not name its event for "+text.List(unnamed, 4),
			fmt.Sprintf("make it `%s`, and so on", newRegistration(c.host, unnamed[0], false).call))
	}
	if len(narrowed) > 0 {
		c.report(Warning, "a matcher hides some calls of "+text.List(narrowed, 4), "delete the matcher in "+c.host.File)
	}
	if len(hurried) > 0 {
		c.report(Error, "hooks time out, and so let everything pass: "+text.List(hurried, 4),
			fmt.Sprintf("set %q to %d in %s", c.host.TimeoutKey, hookTimeout/c.host.TimeoutUnit, c.host.File))
	}
	if len(unguarded) > 0 {
		c.report(Warning, "a teammate without flowgate can be locked out by the hook for "+text.List(unguarded, 4),
			fmt.Sprintf("start each command with `%s`", strings.TrimSpace(guard)))
	}
}

// settingsFiles lists the project's files of these names, and then the person's own counterpart of the last.
func (c *hostCheck) settingsFiles(names ...string) []string {
	var files []string
	for _, name := range names {
		files = append(files, filepath.Join(c.root, name))
	}
	return append(files, filepath.FromSlash(targetOf(c.host).userPath(names[len(names)-1])))
}

// switchedOff reports a setting that turns hooks off.
func (c *hostCheck) switchedOff(file, setting string) {
	if relative, err := filepath.Rel(c.root, file); err == nil && filepath.IsLocal(relative) {
		file = filepath.ToSlash(relative)
	}
	c.report(Error, "hooks are switched off by "+setting+" in "+file, "delete that setting")
}

// firstSetting finds a value, as JSON, in the first of these files that has it.
func firstSetting(files []string, path ...string) (file, value string) {
	for _, file := range files {
		content, _ := os.ReadFile(file) // A file that cannot be read sets nothing.
		if document, err := jsonedit.Parse(text.Decode(content)); err == nil && document.Get(path...) != nil {
			return file, string(document.Get(path...))
		}
	}
	return "", ""
}

// CheckTimeouts finds the hosts whose hooks give up before a test run ends.
func CheckTimeouts(root string, suite time.Duration) []Finding {
	var findings []Finding
	for _, host := range hosts.All() {
		var short []string
		for _, hook := range host.Hooks(root) {
			if hook.Timeout < suite && !isSessionEnd(hook.Event) {
				short = append(short, fmt.Sprintf("%s (%v)", hook.Event, hook.Timeout))
			}
		}
		if len(short) > 0 {
			findings = append(findings, Finding{
				Warning, host.Name,
				fmt.Sprintf("the tests take %v, longer than the timeout of %s, so the agent has to try again", suite.Round(100*time.Millisecond), text.List(short, 3)),
				fmt.Sprintf("raise %q to %d in %s", host.TimeoutKey, max(2*suite, hookTimeout)/host.TimeoutUnit, host.File),
			})
		}
	}
	return findings
}

// Ago says roughly how long ago something was.
func Ago(when time.Time) string {
	switch age := time.Since(when); {
	case age < time.Minute:
		return "just now"
	case age < 2*time.Hour:
		return text.Count(int(age.Minutes()), "minute") + " ago"
	case age < 48*time.Hour:
		return text.Count(int(age.Hours()), "hour") + " ago"
	default:
		return text.Count(int(age.Hours()/24), "day") + " ago"
	}
}
