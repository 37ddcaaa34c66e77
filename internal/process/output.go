package process

import (
	"context"
	"io"
	"os"
	"sync"
	"time"
)

// pipeGrace is how long output is still read after the shell has ended. A
// server that it left running would otherwise hold the pipe for ever.
const pipeGrace = 500 * time.Millisecond

// outputPipe carries what a line prints to a writer.
type outputPipe struct {
	reader, writer *os.File
	// drained is closed once no process holds the pipe.
	drained chan struct{}

	mutex  sync.Mutex
	output io.Writer
}

func newOutputPipe(output io.Writer) (*outputPipe, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p := &outputPipe{reader: reader, writer: writer, drained: make(chan struct{}), output: output}
	go func() {
		_, _ = io.Copy(p, reader) // The exit code tells how the line ended.
		_ = reader.Close()
		close(p.drained)
	}()
	return p, nil
}

func (p *outputPipe) Write(data []byte) (int, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.output.Write(data)
}

// finish takes the rest of the output. If the line has left a process running,
// the pipe gets a reader that outlives us: with none, that process would die at
// the next line that it prints.
func (p *outputPipe) finish() {
	_ = p.writer.Close()
	select {
	case <-p.drained:
		return
	case <-time.After(pipeGrace):
	}
	p.mutex.Lock()
	p.output = io.Discard
	p.mutex.Unlock()
	sink := shellCommand(context.Background(), "exec cat")
	sink.Stdin, sink.Dir = p.reader, os.TempDir()
	detach(sink)
	if sink.Start() == nil {
		go func() { _ = sink.Wait() }()
	}
}
