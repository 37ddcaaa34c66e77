// Playlogs plays the logs of real agent sessions through a flowgate binary's
// hooks, and reports how often a default flow would have interrupted them.
//
//	go run ./internal/playlogs -flowgate BIN [-flow NAME] [-text] DIR...
//
// Each session gets a scratch project whose tests always pass. An edit adds a
// stand-in line to its file, or with -text is applied as recorded, as far as the
// log shows the file. No recorded command is run, so what one changed or committed is missing.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/flowgate/flowgate/internal/sessionlog"
)

func main() {
	binary := flag.String("flowgate", "flowgate", "the `binary` whose hooks are called")
	flow := flag.String("flow", "everyday", "the `name` of the default flow")
	recorded := flag.Bool("text", false, "apply each edit's recorded text, not a stand-in line")
	flag.Parse()
	if err := playAll(os.Stdout, *binary, *flow, *recorded, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "playlogs:", err)
		os.Exit(1)
	}
}

func playAll(out io.Writer, binary, flow string, recorded bool, dirs []string) error {
	binary, err := exec.LookPath(binary)
	if err != nil {
		return err
	}
	if binary, err = filepath.Abs(binary); err != nil {
		return err
	}
	var reader sessionlog.Reader
	var turns []*turn
	for _, dir := range dirs {
		err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || filepath.Ext(path) != ".jsonl" {
				return err
			}
			events, err := readLog(&reader, path)
			if err != nil || len(events) == 0 {
				return err
			}
			played, err := play(binary, flow, path, recorded, events)
			if err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
			turns = append(turns, played...)
			return nil
		})
		if err != nil {
			return err
		}
	}
	if len(turns) == 0 {
		return errors.New("no session was found; name folders that hold .jsonl logs of Claude Code or Codex")
	}
	report(out, turns, reader.Counts)
	return nil
}

// readLog holds the whole session, since its first commit depends on its edits.
func readLog(reader *sessionlog.Reader, path string) ([]sessionlog.Event, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var events []sessionlog.Event
	for event, err := range reader.Events(file) {
		if err != nil {
			return nil, err
		}
		events = append(events, event)
	}
	return events, nil
}
