package layout

import (
	"context"
	"fmt"
	"io"
	"sync"

	"github.com/goccy/go-graphviz"

	"github.com/flowgate/flowgate/cmd/internal/view/layout/owncache"
)

func init() { owncache.Restore() }

// The process has one copy of Graphviz, which does one thing at a time.
var (
	turn    sync.Mutex
	started = sync.OnceValues(func() (*graphviz.Graphviz, error) { return graphviz.New(context.Background()) })
)

func render(dot []byte, format graphviz.Format, out io.Writer) error {
	turn.Lock()
	defer turn.Unlock()
	engine, err := started()
	if err != nil {
		return fmt.Errorf("cannot start Graphviz: %w", err)
	}
	graph, err := graphviz.ParseBytes(dot)
	if err != nil || graph == nil {
		return fmt.Errorf("cannot read the graph: %w", err)
	}
	defer graph.Close()
	if err := engine.Render(context.Background(), graph, format, out); err != nil {
		return fmt.Errorf("cannot lay the graph out: %w", err)
	}
	return nil
}

// SVG draws a graph that is written in DOT.
func SVG(dot io.Reader, out io.Writer) error {
	source, err := io.ReadAll(dot)
	if err != nil {
		return err
	}
	return render(source, graphviz.SVG, out)
}
