package hosts

import (
	"path/filepath"
	"testing"
	"time"
)

const claudeStopHook = `{"hooks": {"Stop": [{"hooks": [{"command": "flowgate hook claude", "timeout": 40}]}]}}`

func TestPatienceFollowsTheInstalledTimeout(t *testing.T) {
	for _, test := range []struct {
		host, hook, file, content string
		want                      time.Duration
	}{
		{"claude", "Stop", ".claude/settings.json", "\ufeff// ours\r\n" + claudeStopHook, 35 * time.Second},
		{"claude", "Stop", ".claude/settings.local.json", claudeStopHook, 35 * time.Second},
		{"claude", "Stop", ".claude/settings.json", `{"hooks": {"Stop": [{"hooks": [{"command": "lint", "timeout": 1}]}]}}`, 595 * time.Second},
		{"claude", "UserPromptSubmit", ".claude/settings.json", "{broken", 25 * time.Second},
		{"gemini", "AfterAgent", ".gemini/settings.json", `{"hooks": {"AfterAgent": [{"hooks": [{"command": "/opt/flowgate hook gemini", "timeout": 2000}]}]}}`, 1500 * time.Millisecond},
		{"copilot", "agentStop", ".github/hooks/team.json", `{"hooks": {"agentStop": [{"bash": "flowgate hook copilot agentStop", "timeoutSec": 100}]}}`, 95 * time.Second},
		{"copilot/claude", "Stop", ".claude/settings.json", claudeStopHook, 35 * time.Second},
	} {
		t.Run(test.host, func(t *testing.T) {
			s := newSession(t, test.host)
			s.write(test.file, test.content)
			if got := s.send(test.hook, "").Patience(); got != test.want {
				t.Errorf("with %s it waits %v, want %v", test.content, got, test.want)
			}
		})
	}
}

func TestHookCalledTwiceActsOnce(t *testing.T) {
	for _, test := range []struct{ host, hook, file, content string }{
		{"claude", "Stop", ".claude/settings.json", claudeStopHook},
		{"copilot/claude", "Stop", copilot.File, `{"hooks": {"agentStop": [{"command": "flowgate hook copilot agentStop"}]}}`},
		{"cursor/claude", "stop", cursor.File, `{"hooks": {"stop": [{"command": "flowgate hook cursor"}]}}`},
	} {
		t.Run(test.host, func(t *testing.T) {
			s := newSession(t, test.host)
			if test.host == "claude" {
				s.env["CLAUDE_PLUGIN_ROOT"] = filepath.Join(s.dir, "plugin")
			}
			if s.send(test.hook, "") == nil {
				t.Error("the only call was dropped")
			}
			s.write(test.file, test.content)
			if s.send(test.hook, "") != nil {
				t.Error("the second call was not dropped")
			}
		})
	}
}
