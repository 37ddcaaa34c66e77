package view

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"
)

//go:embed page
var pageFiles embed.FS

// boot is what the page knows before it has asked anything.
type boot struct {
	Project string `json:"project"`
	Route   route  `json:"route"`
	// Saved has the answers of a page that has no server, by question.
	Saved   map[string]reply `json:"saved,omitempty"`
	SavedAt time.Time        `json:"savedAt,omitzero"`
}

// route is what the page shows.
type route struct {
	Tab      string `json:"tab"`
	Run      string `json:"run,omitempty"`
	Flow     string `json:"flow,omitempty"`
	Scenario string `json:"scenario,omitempty"`
}

func (p *project) name() string { return filepath.Base(p.asked.Runner.Root()) }

// page puts all of the page's files into one. Its policy lets only that script
// and that style run, loads nothing, and has the browser refuse to read text as markup.
func page(start boot) ([]byte, error) {
	// The encoder escapes "<", so no text can end the element that holds the data.
	data, err := json.Marshal(start)
	if err != nil {
		return nil, err
	}
	style, script := joined("page/*.css"), "'use strict';\n"+joined("page/*.js")+"start();\n"
	server := "'self'"
	if start.Saved != nil {
		server = "'none'"
	}
	policy := fmt.Sprintf("default-src 'none'; script-src %s; style-src %s; connect-src %s; img-src data:; "+
		"base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'", hashSource(script), hashSource(style), server)
	fill := strings.NewReplacer("{{policy}}", policy, "{{style}}", style, "{{boot}}", string(data), "{{script}}", script)
	return []byte(fill.Replace(joined("page/index.html"))), nil
}

// joined ends lines as a browser does before it takes their hash, however git checked them out.
func joined(pattern string) string {
	names, _ := fs.Glob(pageFiles, pattern)
	var all []byte
	for _, name := range names {
		data, _ := pageFiles.ReadFile(name)
		all = append(all, data...)
	}
	return strings.ReplaceAll(string(all), "\r\n", "\n")
}

func hashSource(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
