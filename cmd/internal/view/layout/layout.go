// Package layout has Graphviz place the nodes and edges of a flow, which the
// page then draws in its own style.
package layout

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/flowgate/flowgate/internal/picture"
)

// Drawing is an outline with a place for everything, in pixels from the top left.
type Drawing struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Nodes  []Node  `json:"nodes"`
	Edges  []Edge  `json:"edges"`
}

// Point is x and y.
type Point [2]float64

// Box lies around its centre.
type Box struct {
	Centre Point   `json:"centre"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Node is a node in its box.
type Node struct {
	picture.Node
	Box
}

// Edge runs to its label and on from there, each time as a chain of cubic Bézier curves.
type Edge struct {
	picture.Edge
	Curves [][]Point `json:"curves"`
	// Arrow is the base and the tip of the arrowhead.
	Arrow [2]Point `json:"arrow"`
	Label Box      `json:"label,omitzero"`
}

// placed is what Graphviz answers. Sizes are in inches, and y grows upwards.
type placed struct {
	Bounds string `json:"bb"`
	Nodes  []struct {
		Name   string  `json:"name"`
		Pos    string  `json:"pos"`
		Width  float64 `json:"width,string"`
		Height float64 `json:"height,string"`
	} `json:"objects"`
	Edges []struct {
		Index int    `json:"id,string"`
		Pos   string `json:"pos"`
	} `json:"edges"`
}

// remembered holds Graphviz's answers by their DOT text, since most redraws change no label.
var remembered sync.Map

// Draw places an outline from top to bottom. One that fans out too widely for a
// window goes from left to right, if that is narrower.
func Draw(outline picture.Outline) (Drawing, error) {
	const wide = 1000
	down, err := draw(outline, "TB")
	if down.Width > wide {
		if across, err := draw(outline, "LR"); err == nil && across.Width < down.Width {
			return across, nil
		}
	}
	return down, err
}

func draw(outline picture.Outline, direction string) (Drawing, error) {
	const pixelsPerInch = 72
	answer, err := place(dot(outline, direction))
	if err != nil {
		return Drawing{}, err
	}
	corner := pair(strings.TrimPrefix(answer.Bounds, "0,0,"))
	point := func(written string) Point { p := pair(written); return Point{p[0], corner[1] - p[1]} }
	boxes := map[string]Box{}
	for _, n := range answer.Nodes {
		boxes[n.Name] = Box{Centre: point(n.Pos), Width: n.Width * pixelsPerInch, Height: n.Height * pixelsPerInch}
	}
	d := Drawing{Width: corner[0], Height: corner[1]}
	for i, n := range outline.Nodes {
		d.Nodes = append(d.Nodes, Node{Node: n, Box: boxes[nodeName(i)]})
	}
	for i, e := range outline.Edges {
		d.Edges = append(d.Edges, Edge{Edge: e, Curves: [][]Point{}, Label: boxes[labelName(i)]})
	}
	for _, half := range answer.Edges {
		d.Edges[half.Index].add(strings.Fields(half.Pos), point)
	}
	return d, nil
}

// add takes a curve. Its first word is the arrow's tip if it begins with "s," for
// the curve's start, or with "e," for its end.
func (e *Edge) add(words []string, point func(string) Point) {
	if len(words) < 2 {
		return
	}
	if tip, atStart := strings.CutPrefix(words[0], "s,"); atStart {
		e.Arrow, words = [2]Point{point(words[1]), point(tip)}, words[1:]
	} else if tip, atEnd := strings.CutPrefix(words[0], "e,"); atEnd {
		e.Arrow, words = [2]Point{point(words[len(words)-1]), point(tip)}, words[1:]
	}
	curve := make([]Point, len(words))
	for i, word := range words {
		curve[i] = point(word)
	}
	e.Curves = append(e.Curves, curve)
}

func place(source string) (answer placed, err error) {
	if known, ok := remembered.Load(source); ok {
		return known.(placed), nil
	}
	var out bytes.Buffer
	if err := render([]byte(source), "json0", &out); err != nil {
		return answer, err
	}
	if err := json.Unmarshal(out.Bytes(), &answer); err != nil {
		return answer, fmt.Errorf("cannot read what Graphviz answered: %w", err)
	}
	remembered.Store(source, answer)
	return answer, nil
}

func pair(written string) Point {
	first, second, _ := strings.Cut(written, ",")
	x, _ := strconv.ParseFloat(first, 64)
	y, _ := strconv.ParseFloat(second, 64)
	return Point{x, y}
}
