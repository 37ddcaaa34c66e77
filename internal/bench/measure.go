//go:build unix

package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// process is one way to start a program.
type process struct {
	dir  string
	env  []string
	args []string
	// stdin names a file, so that no pipe and no goroutine is timed with it.
	stdin string
	// prints is text that it must print; with none it must print nothing. That
	// keeps a case from timing an error message.
	prints string
}

// benchCase compares one process with another.
type benchCase struct {
	name      string
	yardstick string
	setUp     func() (subject, yardstick process)
}

func (c benchCase) measure(runs int) string {
	subject, yardstick := c.setUp()
	subject.check(c.name)
	yardstick.check(c.name)
	times := interleave(runs, subject.time, yardstick.time)
	return fmt.Sprintf("| %s | %.1f ms | %s, %.1f ms | %.2f | %.1f MB |",
		c.name, times[0], c.yardstick, times[1], times[0]/times[1], subject.peakMemory())
}

// interleave takes the steps in turn, again and again, and gives the median of each in milliseconds.
func interleave(runs int, steps ...func() time.Duration) []float64 {
	const budget, fewest = 20 * time.Second, 15
	syscall.Sync()
	times := make([][]time.Duration, len(steps))
	for start := time.Now(); len(times[0]) < fewest || len(times[0]) < runs && time.Since(start) < budget; {
		for i, step := range steps {
			times[i] = append(times[i], step())
		}
	}
	medians := make([]float64, len(steps))
	for i, all := range times {
		slices.Sort(all)
		medians[i] = all[len(all)/2].Seconds() * 1000
	}
	return medians
}

// check looks at a second start, since the first may brief the agent.
func (p process) check(name string) {
	p.output()
	if got := p.output(); !strings.Contains(got, p.prints) || p.prints == "" && got != "" {
		log.Fatalf("%s: %v printed %q, want %q", name, p.args, got, p.prints)
	}
}

func (p process) start(use func(*exec.Cmd)) {
	command := exec.Command(p.args[0], p.args[1:]...)
	command.Dir, command.Env = p.dir, p.env
	if p.stdin != "" {
		file, err := os.Open(p.stdin)
		check(err)
		defer file.Close()
		command.Stdin = file
	}
	use(command)
}

func (p process) output() (printed string) {
	p.start(func(command *exec.Cmd) {
		output, err := command.CombinedOutput()
		if printed = string(output); err != nil {
			log.Fatalf("%v: %v\n%s", p.args, err, output)
		}
	})
	return printed
}

func (p process) time() (took time.Duration) {
	p.start(func(command *exec.Cmd) {
		start := time.Now()
		check(command.Run())
		if took = time.Since(start); *processorTime {
			took = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
		}
	})
	return took
}

// peakMemory is in megabytes. A child inherits its parent's peak on Linux, so
// the process is started from a fresh, small copy of this program.
func (p process) peakMemory() float64 {
	self, err := os.Executable()
	check(err)
	p.args = append([]string{self, "-memory-of", "--"}, p.args...)
	bytes, err := strconv.ParseFloat(p.output(), 64)
	check(err)
	return bytes / 1e6
}

func printPeakMemory(args []string) {
	command := exec.Command(args[0], args[1:]...)
	command.Stdin = os.Stdin
	check(command.Run())
	peak := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	fmt.Print(peak)
}
