//go:build unix

// Command bench times whole flowgate processes, each interleaved with a
// yardstick, and prints the ratios as Markdown.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
)

var processorTime = flag.Bool("cpu", false, "measure processor time, which a busy machine disturbs less than wall time")

func main() {
	log.SetFlags(0)
	runs := flag.Int("runs", 400, "how often to start a fast case; slow ones run less often")
	only := flag.String("only", "", "measure only the cases that match this `regexp`")
	tags := flag.String("tags", "urfave_cli_no_docs", "build flowgate with these `tags`; the default is that of the install line")
	keep := flag.Bool("keep", false, "keep the projects, for profiling")
	memory := flag.Bool("memory-of", false, "run the arguments and print their peak memory (used by bench itself)")
	flag.Parse()
	if *memory {
		printPeakMemory(flag.Args())
		return
	}
	wanted, err := regexp.Compile(*only)
	check(err)

	l := newLab(*tags)
	fmt.Println("| Case | Median | Yardstick | Ratio | Peak memory |\n|---|--:|---|--:|--:|")
	for _, c := range l.cases() {
		if wanted.MatchString(c.name) {
			fmt.Println(c.measure(*runs))
		}
	}
	l.printStates(wanted, *runs)
	for _, scale := range []int{1, 10} {
		if wanted.MatchString(fmt.Sprintf("turn on %d,000 files", 5*scale)) {
			l.printTurn(scale, *runs)
		}
	}
	if wanted.MatchString("typical task") {
		l.printTasks()
	}
	if *keep {
		fmt.Println("The projects are in", l.dir)
	} else {
		check(os.RemoveAll(l.dir))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
