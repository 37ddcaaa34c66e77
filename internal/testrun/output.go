package testrun

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/flowgate/flowgate/internal/process"
	"github.com/flowgate/flowgate/internal/text"
)

const (
	// maxLineBytes is how much of one line of output is read.
	maxLineBytes = 1 << 20
	// maxLines is how many lines are read. Of the rest only the tail is kept, which costs next to nothing.
	maxLines = 5_000_000
)

// A reader takes in a line of output, and gives what a person should see of it.
type reader func(line string) (shown string)

// output hands a command's output to the readers a line at a time, so that
// memory does not grow with it.
type output struct {
	plan    *plan
	partial []byte
	lines   int
	tail    process.Tail
}

func (o *output) Write(data []byte) (int, error) {
	if o.lines > maxLines {
		return o.tail.Write(data)
	}
	for piece := range bytes.Lines(data) {
		o.partial = append(o.partial, piece[:min(len(piece), maxLineBytes-len(o.partial))]...)
		if piece[len(piece)-1] == '\n' {
			o.flush()
		}
	}
	return len(data), nil
}

func (o *output) flush() {
	line := process.Plain(text.Decode(o.partial))
	o.partial = o.partial[:0]
	o.lines++
	for _, read := range o.plan.readers {
		line = read(line)
	}
	if line != "" && !strings.Contains(line, filepath.Base(o.plan.scratch)) {
		fmt.Fprintln(&o.tail, line)
	}
}

// finish reads the last line. A runner's results may have been among those that were not read.
func (o *output) finish() {
	if o.flush(); o.lines > maxLines && o.plan.found.byTest {
		o.plan.found.crash("")
		o.plan.found.note("The tests printed more than the limit of %d lines, so their results were not all read.", maxLines)
	}
}
