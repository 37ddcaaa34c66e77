package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"github.com/flowgate/flowgate/actions"
	"github.com/flowgate/flowgate/guards"
	"github.com/flowgate/flowgate/internal/clitest"
)

func repository() fs.FS { return os.DirFS("../..") }

func readPage(t *testing.T, name string) string {
	t.Helper()
	data, err := fs.ReadFile(repository(), name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// manual lists README.md and every page below docs/.
func manual(t *testing.T) []string {
	t.Helper()
	pages := []string{"README.md"}
	err := fs.WalkDir(repository(), "docs", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".md" {
			pages = append(pages, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

func parsePage(source []byte) ast.Node {
	return goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
}

// outline gives the targets of a page's links, and the anchors that GitHub
// makes of its headings.
func outline(page string) (links, anchors []string) {
	source := []byte(page)
	punctuation := regexp.MustCompile(`\]\([^)]*\)|[^\pL\pN _-]`)
	_ = ast.Walk(parsePage(source), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			links = append(links, string(node.Destination))
		case *ast.Image:
			links = append(links, string(node.Destination))
		case *ast.Heading:
			words := punctuation.ReplaceAllString(strings.ToLower(string(node.Lines().Value(source))), "")
			slug := strings.ReplaceAll(words, " ", "-")
			anchor := slug
			for repeat := 1; slices.Contains(anchors, anchor); repeat++ {
				anchor = fmt.Sprintf("%s-%d", slug, repeat)
			}
			anchors = append(anchors, anchor)
		}
		return ast.WalkContinue, nil
	})
	return links, anchors
}

func TestLinksResolveAndReachEveryPage(t *testing.T) {
	examples, _ := fs.Glob(repository(), "examples/*/README.md")
	pages := slices.Concat(manual(t), examples, []string{"flows/modules/README.md"})
	linked := map[string]bool{}
	for _, page := range pages {
		links, _ := outline(readPage(t, page))
		for _, link := range links {
			if strings.Contains(link, "://") {
				continue
			}
			target := page
			file, anchor, _ := strings.Cut(link, "#")
			if file != "" {
				target = path.Join(path.Dir(page), file)
				linked[target] = linked[target] || target != page
			}
			if _, err := fs.Stat(repository(), target); err != nil {
				t.Errorf("%s links to %s: %v", page, link, err)
			} else if anchor != "" {
				if _, anchors := outline(readPage(t, target)); !slices.Contains(anchors, anchor) {
					t.Errorf("%s links to %s, but the anchors there are %v", page, link, anchors)
				}
			}
		}
	}
	for _, page := range pages {
		if strings.HasPrefix(page, "docs/") && !linked[page] {
			t.Errorf("no page links to %s", page)
		}
	}
}

// wantNames checks that each name begins a code span.
func wantNames(t *testing.T, page string, names []string) {
	t.Helper()
	if len(names) == 0 {
		t.Fatal("there are no names to look for")
	}
	written := readPage(t, page)
	for _, name := range names {
		if !regexp.MustCompile("`" + name + "[`(: ]").MatchString(written) {
			t.Errorf("%s does not name %s", page, name)
		}
	}
}

func TestEveryFunctionAndActionIsDocumented(t *testing.T) {
	var names []string
	for _, function := range guards.Functions() {
		names = append(names, function.Name+`\([^|]*\)`)
	}
	for _, action := range actions.All() {
		names = append(names, action.Name+":")
	}
	wantNames(t, "docs/functions.md", names)
}

func TestEveryKeyIsDocumented(t *testing.T) {
	var text string
	for _, page := range []string{"flow-language", "functions", "rules", "config"} {
		text += readPage(t, "docs/"+page+".md")
	}
	for _, file := range []string{"flow", "module", "rules", "config"} {
		var schema any
		if err := json.Unmarshal([]byte(readPage(t, "schemas/"+file+".json")), &schema); err != nil {
			t.Fatal(err)
		}
		keys := propertiesOf(schema)
		if len(keys) == 0 {
			t.Errorf("schemas/%s.json has no key", file)
		}
		for _, key := range keys {
			// A key is in a code span, in a list of arguments, or in an example.
			key = regexp.QuoteMeta(strings.TrimSuffix(key, "+"))
			if !regexp.MustCompile("`" + key + "`|[{ ]" + key + "[,}]|\\b" + key + `\+?:`).MatchString(text) {
				t.Errorf("the reference does not name %s, of schemas/%s.json", key, file)
			}
		}
	}
}

// propertiesOf lists the keys that a JSON Schema describes, at any depth.
func propertiesOf(node any) (keys []string) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			keys = append(keys, propertiesOf(item)...)
		}
	case map[string]any:
		properties, _ := node["properties"].(map[string]any)
		keys = slices.AppendSeq(propertiesOf(slices.Collect(maps.Values(node))), maps.Keys(properties))
	}
	return keys
}

func TestEveryCommandIsDocumented(t *testing.T) {
	help, err := exec.Command(clitest.Binary(), "--help").Output()
	if err != nil {
		t.Fatal(err)
	}
	_, listing, _ := strings.Cut(string(help), "COMMANDS:")
	var names []string
	for _, match := range regexp.MustCompile(`(?m)^ {5}(\w+) `).FindAllStringSubmatch(listing, -1) {
		names = append(names, match[1])
	}
	wantNames(t, "docs/commands.md", names)
}
