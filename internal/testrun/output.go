package testrun

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/flowgate/flowgate/internal/process"
	"github.com/flowgate/flowgate/internal/text"
)

// maxLineBytes is how much of one line of output is read.
const maxLineBytes = 1 << 20

// A reader takes in a line of output, and gives what a person should see of it.
type reader func(line string) (shown string)

// output hands a command's output to the readers a line at a time, so that
// memory does not grow with it.
type output struct {
	plan    *plan
	partial []byte
	tail    process.Tail
}

func (o *output) Write(data []byte) (int, error) {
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
	for _, read := range o.plan.readers {
		line = read(line)
	}
	if line != "" && !strings.Contains(line, filepath.Base(o.plan.scratch)) {
		fmt.Fprintln(&o.tail, line)
	}
}
