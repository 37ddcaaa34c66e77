package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/flowgate/flowgate/engine/sim"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/text"
)

const walkCommands = `eval EXPR                 print an expression's value
undo                      take back the last step
save FILE                 write the walk as a scenario
quit                      leave; so does the end of the input`

// walk steps through a flow. From a pipe, the first line that fails ends it.
func (a *app) walk(name string, operands []string) error {
	params, err := assignments(operands)
	if err != nil {
		return err
	}
	program, err := a.programNamed(name)
	if err != nil {
		return err
	}
	walk, started, err := sim.NewWalk(program, params)
	if err != nil {
		return errors.New(unsigned(err.Error()))
	}
	fmt.Fprintln(a.stdout, faint("The project is made up, and empty. `help` lists the steps."))
	a.printWalked(walk, started)
	file, _ := a.stdin.(*os.File)
	typed, input, saved := file != nil && isTerminal(file), bufio.NewReader(a.stdin), map[string]bool{}
	for number := 1; ; number++ {
		if typed {
			fmt.Fprint(a.stdout, bold("> "))
		}
		line, err := input.ReadString('\n')
		line = strings.TrimSpace(text.Decode([]byte(line)))
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			return err
		case err != nil && line == "" || line == "quit" || line == "q" || line == "exit":
			return nil
		case line == "" || strings.HasPrefix(line, "#"):
			continue
		case !typed:
			fmt.Fprintln(a.stdout, bold("> ")+line)
		}
		if err := a.walkLine(walk, line, saved); err != nil && !typed {
			return fmt.Errorf("stdin:%d: %s", number, unsigned(err.Error()))
		} else if err != nil {
			fmt.Fprintln(a.stdout, red(unsigned(err.Error())))
		}
	}
}

func (a *app) walkLine(walk *sim.Walk, line string, saved map[string]bool) error {
	switch word, rest, _ := strings.Cut(line, " "); word {
	case "help", "?":
		printLines(a.stdout, sim.WalkHelp, "read PATH                 the agent reads a file",
			"accept_plan TEXT          the person accepts a plan in the host's plan mode", walkCommands)
	case "eval":
		value, err := walk.Eval(rest)
		if err != nil {
			return err
		}
		fmt.Fprintln(a.stdout, dynamic.JSON(value))
	case "undo":
		title := walk.Undo()
		if title == "" {
			return errors.New("there is no step to take back")
		}
		fmt.Fprintln(a.stdout, "Took back: "+title)
		a.printWalked(walk, sim.Played{})
	case "save":
		return a.saveWalk(walk, strings.TrimSpace(rest), saved)
	default:
		played, err := walk.Do(line)
		if err != nil {
			return err
		}
		a.printWalked(walk, played)
	}
	return nil
}

func (a *app) printWalked(walk *sim.Walk, played sim.Played) {
	if !walk.Begun() {
		fmt.Fprintln(a.stdout, yellow("The run cannot begin yet."))
		for _, failure := range played.Failures {
			fmt.Fprintln(a.stdout, failure.Message)
		}
		return
	}
	_, rows, _ := strings.Cut(played.String(), "\n")
	fmt.Fprintf(a.stdout, "%s\n%s  %s\n", rows, bold(place(walk.Run())), standing(walk.Run()))
	for _, exit := range walk.Exits() {
		const mostBytes = 100 // the list comes after every step; trying a way gives the whole reason
		exit.Why = text.Line(exit.Why, mostBytes)
		a.printExit(exit)
	}
}

// saveWalk replaces only a file that this walk has written.
func (a *app) saveWalk(walk *sim.Walk, name string, saved map[string]bool) error {
	if name == "" {
		return errors.New("name a file, as in: save .flowgate/scenarios/first.yaml")
	}
	path := a.path(name)
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) && !saved[path] {
		return fmt.Errorf("%s exists already; choose another name", name)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(path, []byte(walk.Scenario().YAML()), 0o666); err != nil {
		return err
	}
	saved[path] = true
	fmt.Fprintln(a.stdout, "Saved "+name+".")
	return nil
}
