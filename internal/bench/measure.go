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
	const budget, fewest = 20 * time.Second, 15
	subject, yardstick := c.setUp()
	for _, p := range []process{subject, yardstick} {
		p.output()
		if got := p.output(); !strings.Contains(got, p.prints) || p.prints == "" && got != "" {
			log.Fatalf("%s: %v printed %q, want %q", c.name, p.args, got, p.prints)
		}
	}
	syscall.Sync()
	var times, yardTimes []time.Duration
	for start := time.Now(); len(times) < fewest || len(times) < runs && time.Since(start) < budget; {
		times, yardTimes = append(times, subject.time()), append(yardTimes, yardstick.time())
	}
	return fmt.Sprintf("| %s | %.1f ms | %s, %.1f ms | %.2f | %.1f MB |",
		c.name, median(times), c.yardstick, median(yardTimes), median(times)/median(yardTimes), subject.peakMemory())
}

// median is in milliseconds.
func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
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
		took = time.Since(start)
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
