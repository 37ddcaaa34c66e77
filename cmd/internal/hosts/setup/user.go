package setup

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/cmd/internal/hosts"
)

// NewUserPlan begins a plan for the person's own files. The folder is that of their config.
func NewUserPlan(configDir string) (*Plan, error) {
	home, err := os.UserHomeDir()
	if err != nil || configDir == "" {
		return nil, errors.New("you have no home folder for your own settings; set HOME")
	}
	p := &Plan{root: home, forUser: true}
	p.recordFile = p.nameOf(filepath.ToSlash(configDir) + "/init.json")
	return p, p.readRecord()
}

// Root is the folder that the plan's paths lead from.
func (p *Plan) Root() string { return p.root }

// nameOf shortens an absolute path with slashes, and keeps whatever it ends in.
func (p *Plan) nameOf(path string) string {
	return strings.TrimPrefix(path, strings.TrimSuffix(filepath.ToSlash(filepath.Clean(p.root)), "/")+"/")
}

// placed gives a host and its target with the paths that this plan writes.
func (p *Plan) placed(host *hosts.Host) (*hosts.Host, target) {
	t := targetOf(host)
	if !p.forUser || t.userFolder == nil {
		return host, t
	}
	own := *host
	for _, path := range []*string{&own.File, &t.permitsFile, &t.agents, &t.commands} {
		if *path != "" {
			*path = p.nameOf(t.userPath(*path))
		}
	}
	t.memory = ""
	return &own, t
}

// IsInstalledForUser reports whether the person has hooks that reach every project.
func IsInstalledForUser() bool {
	return pluginSetting("") != "" || slices.ContainsFunc(hosts.All(), func(host *hosts.Host) bool { return slices.ContainsFunc(userHooks(host), isForUser) })
}

// pluginSetting gives the file of Claude Code's settings that turns the plugin on
// in a project, or for all if the root is "". The first file to mention it decides.
func pluginSetting(root string) string {
	files := []string{filepath.FromSlash(claudeTarget().userPath(claudeCode().File))}
	if root != "" {
		files = (&hostCheck{root: root, host: claudeCode()}).settingsFiles(".claude/settings.local.json", claudeCode().File)
	}
	for _, file := range files {
		var enabled map[string]bool
		_, plugins := firstSetting([]string{file}, "enabledPlugins")
		_ = json.Unmarshal([]byte(plugins), &enabled) // Any other shape turns nothing on.
		for name, isOn := range enabled {
			if strings.HasPrefix(name, "flowgate@") && isOn {
				return file
			} else if strings.HasPrefix(name, "flowgate@") {
				return ""
			}
		}
	}
	return ""
}
