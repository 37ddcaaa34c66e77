package view

import (
	"fmt"
	"hash/fnv"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"github.com/flowgate/flowgate/engine/runner"
)

// pulse is what the page asks for several times a second, to learn what else to ask again.
type pulse struct {
	Recent []runRow `json:"recent"`
	// Latest is the run that the page follows.
	Latest string `json:"latest"`
	// Unreadable tells of recent runs that are missing from the list.
	Unreadable string `json:"unreadable,omitempty"`
	// Files changes when a flow, a module, the config, the rules or a scenario is saved.
	Files string `json:"files"`
}

func (p *project) pulse(url.Values) (pulse, error) {
	recent, unreadable := p.runner("").Recent()
	return pulse{Recent: rowsOf(recent), Latest: followed(recent), Unreadable: errorText(unreadable), Files: p.filesStamp()}, nil
}

// followed is the open run that began last, unless another has begun and ended
// since it last took a step. Two sessions at work do not make it jump to and fro.
func followed(recent []runner.Summary) string {
	if len(recent) == 0 {
		return ""
	}
	ended := recent[0]
	for _, open := range slices.Backward(recent) {
		if !ended.Run.Over() || open.Updated.After(ended.Started) {
			return open.Run.ID
		}
	}
	return ended.Run.ID
}

func (p *project) filesStamp() string {
	loader := p.asked.Runner.Loader()
	packs, _ := loader.Packs()
	stamp := fnv.New64a()
	for _, base := range append(packs, ".flowgate", loader.UserDir) {
		if base == "" {
			continue
		}
		if !filepath.IsAbs(base) {
			base = filepath.Join(loader.Root, base)
		}
		const anyDepth = 8
		noteFolder(stamp, base, 0)
		for _, name := range []string{"flows", "modules", "rules", "scenarios"} {
			noteFolder(stamp, filepath.Join(base, name), anyDepth)
		}
	}
	for _, operand := range []string{p.asked.Flow, p.asked.Scenario} {
		if filepath.IsAbs(operand) {
			noteFile(stamp, operand)
			noteFolder(stamp, filepath.Dir(operand), 0)
		}
	}
	return fmt.Sprintf("%x", stamp.Sum64())
}

// noteFolder notes the YAML files of a folder, and of some levels below it.
func noteFolder(stamp io.Writer, folder string, depth int) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if extension := filepath.Ext(path); extension == ".yaml" || extension == ".yml" {
			noteFile(stamp, path)
		} else if entry.IsDir() && depth > 0 {
			noteFolder(stamp, path, depth-1)
		}
	}
}

func noteFile(stamp io.Writer, path string) {
	if info, err := os.Stat(path); err == nil {
		fmt.Fprintln(stamp, path, info.Size(), info.ModTime().UnixNano())
	}
}
