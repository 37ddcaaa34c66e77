// Command demo plays a scripted Claude Code session through flowgate's hooks, in
// a temporary project that `flowgate init` has set up. It prints each refusal
// and each receipt.
package main

import (
	"bytes"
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
	Event   string `json:"hook_event_name"`
	Session string `json:"session_id"`
	Cwd     string `json:"cwd"`
	Prompt  string `json:"prompt,omitempty"`
	Tool    string `json:"tool_name,omitempty"`
	Input   struct {
		Path    string `json:"file_path"`
		Content string `json:"content"`
	} `json:"tool_input,omitzero"`
}

type reply struct {
	ToPerson string `json:"systemMessage"`
	Blocked  string `json:"reason"`
	Specific struct {
		Denied string `json:"permissionDecisionReason"`
	} `json:"hookSpecificOutput"`
}

// stage is the temporary project, and the flowgate that acts in it.
type stage struct {
	flowgate string
	project  string
	home     string
	goCache  string
	out      io.Writer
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
	// A hook exits 0 even when it fails, so only the run can tell that all went well.
	status, err := s.run(nil, s.flowgate, "status", "--line")
	if err == nil && !bytes.Contains(status, []byte("(finished: pass)")) {
		return fmt.Errorf("the last run did not pass: %s", bytes.TrimSpace(status))
	}
	return err
}

func (s *stage) set() error {
	// With the person's build cache, Go need not compile its standard library again.
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		return fmt.Errorf("find Go's build cache: %w", err)
	}
	s.goCache = strings.TrimSpace(string(cache))
	if s.flowgate == "" {
		build := exec.Command("go", "build", "-ldflags=-s -w", "-o", s.home, "github.com/flowgate/flowgate/cmd/flowgate")
		build.Stderr = os.Stderr
		if err := build.Run(); err != nil {
			return fmt.Errorf("build flowgate, which works only inside its repository: %w", err)
		}
		s.flowgate = filepath.Join(s.home, "flowgate")
	}
	if err := os.CopyFS(s.project, greeter()); err != nil {
		return err
	}
	if _, err := s.run(nil, "git", "init", "-q"); err != nil {
		return err
	}
	if _, err := s.run(nil, s.flowgate, "init", "--host", "claude"); err != nil {
		return err
	}
	for _, args := range []string{"add -A", "-c user.name=demo -c user.email=demo@example.com commit -qm start"} {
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
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.home, "GOCACHE=" + s.goCache, "GIT_CONFIG_NOSYSTEM=1"}
	return command.Output()
}

// play sends one call. A write that is allowed is then made, and reported.
func (s *stage) play(recorded call) error {
	switch recorded.Event {
	case "UserPromptSubmit":
		fmt.Fprintf(s.out, "\nperson: %s\n", recorded.Prompt)
	case "Stop":
		fmt.Fprintln(s.out, "agent: stops")
	default:
		fmt.Fprintf(s.out, "agent: writes %s\n", recorded.Input.Path)
	}
	refused, err := s.hook(recorded)
	if err != nil || refused || recorded.Tool == "" {
		return err
	}
	return s.write(recorded)
}

func (s *stage) write(recorded call) error {
	path := filepath.Join(s.project, recorded.Input.Path)
	if err := os.WriteFile(path, []byte(recorded.Input.Content), 0o644); err != nil {
		return err
	}
	recorded.Event = "PostToolUse"
	_, err := s.hook(recorded)
	return err
}

// hook prints a refusal, which goes to the agent, and any message for the person.
func (s *stage) hook(recorded call) (refused bool, err error) {
	payload, err := json.Marshal(recorded)
	if err != nil {
		return false, err
	}
	output, err := s.run(payload, s.flowgate, "hook", "claude")
	if err != nil || len(output) == 0 {
		return false, err
	}
	var answer reply
	if err := json.Unmarshal(output, &answer); err != nil {
		return false, err
	}
	refusal := answer.Blocked + answer.Specific.Denied
	if refusal != "" {
		fmt.Fprintf(s.out, "  REFUSED\n%s\n", text.Indent(refusal, "  | "))
	}
	if answer.ToPerson != "" {
		fmt.Fprintln(s.out, answer.ToPerson)
	}
	return refusal != "", nil
}
