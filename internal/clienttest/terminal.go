package clienttest

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Terminal is a client's own interface, running in tmux. It is for what only a
// person at the keyboard can do, such as accepting a plan.
type Terminal struct {
	project *Project
	tmux    string
}

// NeedsProgram skips a test unless a program of the system is installed.
func (p *Project) NeedsProgram(name string) string {
	p.t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		p.t.Skipf("it needs %s: run .ci/install-runners", name)
	}
	return path
}

// Open starts the client in a terminal, with a first prompt on its command line
// and the turns that the model then takes. It ends with the test.
func (p *Project) Open(prompt string, turns ...Turn) *Terminal {
	p.t.Helper()
	term := &Terminal{project: p, tmux: p.NeedsProgram("tmux")}
	p.model.load(turns)
	term.run(slices.Concat([]string{"new-session", "-d", "-x", "130", "-y", "100", p.program, prompt}, p.Args)...)
	p.t.Cleanup(func() { _ = exec.Command(term.tmux, "-S", term.socket(), "kill-server").Run() })
	return term
}

func (term *Terminal) socket() string { return filepath.Join(filepath.Dir(term.project.home), "tmux") }

func (term *Terminal) run(args ...string) string {
	p := term.project
	p.t.Helper()
	return p.execute(term.tmux, slices.Concat([]string{"-S", term.socket(), "-f", "/dev/null"}, args), slices.Concat(p.env, p.Env))
}

// Screen is what the person sees.
func (term *Terminal) Screen() string { return term.run("capture-pane", "-p", "-J") }

// WaitFor returns once the screen shows a text.
func (term *Terminal) WaitFor(text string) {
	term.project.t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !strings.Contains(term.Screen(), text); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			term.project.t.Fatalf("the screen never showed %q:\n%s", text, strings.TrimSpace(term.Screen()))
		}
	}
}

// Pick chooses the numbered option of a dialog that begins with a text.
func (term *Terminal) Pick(option string) {
	term.project.t.Helper()
	term.WaitFor(". " + option)
	before, _, _ := strings.Cut(term.Screen(), ". "+option)
	term.answer(". "+option, before[len(before)-1:])
}

// Dismiss closes the dialog that shows a text.
func (term *Terminal) Dismiss(text string) {
	term.project.t.Helper()
	term.WaitFor(text)
	term.answer(text, "Escape")
}

// answer presses a key until a text is gone, since a dialog ignores the keys of its first moments.
func (term *Terminal) answer(text, key string) {
	term.project.t.Helper()
	for range 30 {
		term.press(key)
		for range 10 {
			if time.Sleep(200 * time.Millisecond); !strings.Contains(term.Screen(), text) {
				return
			}
		}
	}
	term.project.t.Fatalf("the dialog did not take %s:\n%s", key, strings.TrimSpace(term.Screen()))
}

func (term *Terminal) press(keys ...string) { term.run(append([]string{"send-keys"}, keys...)...) }

// Type has the person send a prompt.
func (term *Terminal) Type(prompt string) {
	term.project.t.Helper()
	term.press("-l", prompt)
	term.WaitFor(prompt)
	// A line break that comes with the text is taken for part of a paste.
	time.Sleep(500 * time.Millisecond)
	term.press("Enter")
}

// Transcript is what the model has been told so far.
func (term *Terminal) Transcript() Transcript {
	transcript := term.project.model.transcript()
	transcript.Output = strings.TrimSpace(term.Screen())
	return transcript
}
