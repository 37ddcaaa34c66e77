// Command demo plays a recorded Claude Code session through flowgate, in a
// temporary copy of examples/ship, and prints each refusal and move.
package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/flowgate/flowgate/internal/text"
)

//go:embed session.jsonl
var session string

// call is a hook's payload.
type call struct {
	Event     string `json:"hook_event_name"`
	Session   string `json:"session_id"`
	Cwd       string `json:"cwd"`
	Prompt    string `json:"prompt,omitempty"`
	AgentID   string `json:"agent_id,omitempty"`
	AgentType string `json:"agent_type,omitempty"`
	Tool      string `json:"tool_name,omitempty"`
	Input     struct {
		Path    string `json:"file_path"`
		Content string `json:"content"`
	} `json:"tool_input,omitzero"`
}

type reply struct {
	Blocked  string `json:"reason"`
	Specific struct {
		Denied string `json:"permissionDecisionReason"`
	} `json:"hookSpecificOutput"`
}

// stage is the copy of the example, and the flowgate that acts in it.
type stage struct {
	flowgate string
	project  string
	home     string
	out      io.Writer
	place    string
}

func main() {
	flowgate := flag.String("flowgate", "", "an installed flowgate to use, in place of building one")
	flag.Parse()
	if err := demo(*flowgate, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func demo(flowgate string, out io.Writer) error {
	home, err := os.MkdirTemp("", "flowgate-demo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	s := &stage{flowgate: flowgate, project: filepath.Join(home, "greeter"), home: home, out: out}
	if err := s.set(); err != nil {
		return err
	}
	for line := range strings.Lines(session) {
		recorded := call{Session: "demo", Cwd: s.project}
		if err := json.Unmarshal([]byte(line), &recorded); err != nil {
			return err
		}
		if err := s.play(recorded); err != nil {
			return err
		}
	}
	if !strings.HasSuffix(s.place, "(finished: pass)") {
		return fmt.Errorf("the run ended at %s", s.place)
	}
	return nil
}

func (s *stage) set() error {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return fmt.Errorf("run this inside the flowgate repository: %w", err)
	}
	repository := strings.TrimSpace(string(module))
	if s.flowgate == "" {
		build := exec.Command("go", "build", "-o", s.home, "./cmd/flowgate")
		build.Dir, build.Stderr = repository, os.Stderr
		if err := build.Run(); err != nil {
			return err
		}
		s.flowgate = filepath.Join(s.home, "flowgate")
	}
	if err := os.CopyFS(s.project, os.DirFS(filepath.Join(repository, "examples", "ship"))); err != nil {
		return err
	}
	for _, args := range []string{"init -q", "add -A", "-c user.name=demo -c user.email=demo@example.com commit -qm start"} {
		if _, err := s.run(nil, "git", strings.Fields(args)...); err != nil {
			return err
		}
	}
	return nil
}

// run keeps the person's own settings and session out of the demonstration.
func (s *stage) run(input []byte, program string, args ...string) ([]byte, error) {
	command := exec.Command(program, args...)
	command.Dir, command.Stdin, command.Stderr = s.project, bytes.NewReader(input), os.Stderr
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.home, "GIT_CONFIG_NOSYSTEM=1"}
	return command.Output()
}

// play sends one call. A write that is allowed is then made, and reported.
func (s *stage) play(recorded call) error {
	who := cmp.Or(recorded.AgentType, "agent")
	switch recorded.Event {
	case "UserPromptSubmit":
		fmt.Fprintf(s.out, "person: %s\n", recorded.Prompt)
	case "Stop":
		fmt.Fprintf(s.out, "%s: tries to stop\n", who)
	default:
		fmt.Fprintf(s.out, "%s: writes %s\n", who, recorded.Input.Path)
	}
	refusal, err := s.hook(recorded)
	if err == nil && refusal == "" && recorded.Tool != "" {
		err = s.write(recorded)
	}
	if err != nil {
		return err
	}
	status, err := s.run(nil, s.flowgate, "status", "--line")
	if place := strings.TrimSpace(string(status)); place != s.place {
		fmt.Fprintf(s.out, "  -> %s\n", place)
		s.place = place
	}
	if refusal != "" {
		fmt.Fprintf(s.out, "  REFUSED\n%s\n", text.Indent(refusal, "  | "))
	}
	return err
}

func (s *stage) write(recorded call) error {
	path := filepath.Join(s.project, recorded.Input.Path)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(path, []byte(recorded.Input.Content), 0o644); err != nil {
		return err
	}
	recorded.Event = "PostToolUse"
	_, err := s.hook(recorded)
	return err
}

func (s *stage) hook(recorded call) (refusal string, err error) {
	payload, err := json.Marshal(recorded)
	if err != nil {
		return "", err
	}
	output, err := s.run(payload, s.flowgate, "hook", "claude")
	if err != nil || len(output) == 0 {
		return "", err
	}
	var answer reply
	err = json.Unmarshal(output, &answer)
	return answer.Blocked + answer.Specific.Denied, err
}
