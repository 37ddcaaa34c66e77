package view

import (
	"io/fs"
	"net/url"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/diag"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// catalog lists all that the page may open. It can name no other file.
type catalog struct {
	// Flows has the built-ins last.
	Flows     []flow.Listing `json:"flows"`
	Scenarios []string       `json:"scenarios"`
	// Default is the flow that a prompt starts.
	Default string `json:"default,omitempty"`
}

func (p *project) catalog(url.Values) (catalog, error) {
	loader := p.asked.Runner.Loader()
	config, _ := loader.Config() // Its mistakes are shown with any flow.
	c := catalog{Scenarios: []string{}, Default: config.Default}
	if flow.IsPath(p.asked.Flow) {
		c.Flows = append(c.Flows, flow.Listing{Name: p.label(p.asked.Flow), Origin: "file"})
	}
	// Listing a flow checks it, which for all of the built-ins would take a second at each save.
	own := loader
	own.Builtin = unlisted{loader.Builtin}
	c.Flows = append(c.Flows, own.List()...)
	for _, name := range loader.Names() {
		if !slices.ContainsFunc(c.Flows, func(listed flow.Listing) bool { return listed.Name == name }) {
			c.Flows = append(c.Flows, builtInListing(loader.Builtin, name))
		}
	}
	for _, file := range p.scenarioFiles() {
		c.Scenarios = append(c.Scenarios, p.label(file))
	}
	return c, nil
}

// unlisted has the files of a folder, but does not tell which they are.
type unlisted struct{ fs.FS }

func (u unlisted) Open(name string) (fs.File, error) {
	if name == "." {
		return nil, fs.ErrNotExist
	}
	return u.FS.Open(name)
}

// builtInListing reads only the first paragraph of the file, which has the description.
func builtInListing(builtin fs.FS, name string) flow.Listing {
	data, _ := fs.ReadFile(builtin, name+".yaml")
	head, _, _ := strings.Cut(string(data), "\n\n")
	description := yamltree.Parse(name, []byte(head), &diag.Report{}).Get("description").Text()
	return flow.Listing{Name: name, Origin: flow.FromBuiltin, Description: description}
}
