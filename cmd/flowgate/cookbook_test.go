package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/flowgate/flowgate/internal/text"
)

func TestCookbook(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/cookbook.txt")
	if err != nil {
		t.Fatal(err)
	}
	scenarios := map[string]string{}
	for _, file := range archive.Files {
		scenarios[file.Name] = string(file.Data)
	}
	refuses := regexp.MustCompile(`(refused|confirm): true`)
	for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)\n```").FindAllStringSubmatch(readPage(t, "docs/cookbook.md"), -1) {
		name, _, _ := strings.Cut(block[1], ":")
		scenario := scenarios[name]
		delete(scenarios, name)
		t.Run(name, func(t *testing.T) {
			if !refuses.MatchString(scenario) || !strings.Contains(scenario, "refused: false") {
				t.Fatal("testdata/cookbook.txt needs a case that this rule refuses and one that it allows")
			}
			p := newProject(t, map[string]string{
				".flowgate/config.yaml": "version: 1\ncommands: { lint: ruff check }\n",
				".flowgate/rules.yaml":  "version: 1\nrules:\n" + text.Indent(block[1], "  ") + "\n",
				"scenario.yaml":         "version: 1\n" + scenario,
			})
			p.expect(0, p.command("", "validate", "--strict"))
			// A rule that cannot be evaluated would hold a stop and allow a call, and so pass for one that works.
			if trace := p.expect(0, p.command("", "simulate", "--json", "scenario.yaml")); strings.Contains(trace, `"key": "error"`) {
				t.Errorf("the rule could not be evaluated:\n%s", trace)
			}
		})
	}
	for name := range scenarios {
		t.Errorf("the cookbook has no rule %s", name)
	}
}
