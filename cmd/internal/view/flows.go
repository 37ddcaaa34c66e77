package view

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/diag"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// label names a file from the project's root, if it is inside. A flow's name stays as it is.
func (p *project) label(path string) string {
	inside, err := filepath.Rel(p.asked.Runner.Root(), path)
	switch {
	case err != nil || !filepath.IsLocal(inside):
		return path
	case !flow.IsPath(inside):
		return "./" + inside
	}
	return filepath.ToSlash(inside)
}

// findFlow gives what to ask which loader for. Of paths it takes only the one on the command line.
func (p *project) findFlow(name string) (loader flow.Loader, request string, err error) {
	switch {
	case !flow.IsPath(name):
		return p.asked.Runner.Loader(), name, nil
	case name == p.label(p.asked.Flow):
		return p.asked.LoaderFor(p.asked.Flow), p.asked.Flow, nil
	}
	return loader, "", notListed(name)
}

// flowAnswer has no machine if there is an error among its problems.
type flowAnswer struct {
	Machine  *machine  `json:"machine,omitempty"`
	Problems []problem `json:"problems,omitempty"`
}

func (p *project) flow(query url.Values) (flowAnswer, error) {
	loader, request, err := p.findFlow(query.Get("flow"))
	if err != nil {
		return flowAnswer{}, err
	}
	stamp := p.filesStamp()
	program, err := loader.Load(request)
	if err != nil {
		problems, err := problemsOf(loader, err)
		return flowAnswer{Problems: problems}, err
	}
	var answer flowAnswer
	if root := program.Flow(program.Root); !isBuiltIn(root.Pos.File) {
		warnings, _ := loader.Validate(request) // The file has just been read.
		answer.Problems = inContext(loader, warnings)
	}
	shown, _ := p.shown.get(loader.Root+stamp, func() (*sync.Map, error) { return &sync.Map{}, nil })
	answer.Machine, err = machineOf(program, func(name string) string {
		if name == program.Root {
			name = request
		}
		merged, known := shown.Load(name)
		if !known {
			merged, _ = loader.Show(name)
			shown.Store(name, merged)
		}
		return merged.(string)
	})
	return answer, err
}

// statesIn cuts the text of each state out of what Loader.Show wrote.
func statesIn(merged string) map[string]string {
	lines := strings.Split(merged, "\n")
	written := map[string]string{}
	for _, state := range yamltree.Parse("", []byte(merged), &diag.Report{}).Get("states").Map() {
		indent := strings.Repeat(" ", state.Key.Pos.Col-1)
		own := lines[state.Key.Pos.Line-1:]
		below := slices.IndexFunc(own[1:], func(line string) bool { return line != "" && !strings.HasPrefix(line, indent+" ") })
		own = own[:cmp.Or(below+1, len(own))]
		written[state.Name()] = strings.TrimSpace(strings.ReplaceAll(strings.Join(own, "\n"), "\n"+indent, "\n"))
	}
	return written
}
