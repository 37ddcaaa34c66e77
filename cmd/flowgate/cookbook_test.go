package main

import (
	"path/filepath"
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

// monorepo commits the files that docs/monorepo.md shows, and makes a branch.
func monorepo(t *testing.T, without string) *project {
	const lint = "lint:\n\t@! grep -rs BAD . ../common --exclude=Makefile\n"
	p := newProject(t, map[string]string{"api/Makefile": lint, "web/Makefile": lint, "common/a": "", ".flowgate/config.local.yaml": "default: none\n"})
	for _, block := range regexp.MustCompile("(?s)```yaml file=(\\S+)\n(.*?)```").FindAllStringSubmatch(readPage(t, "docs/monorepo.md"), -1) {
		if block[1] != without {
			p.write(block[1], block[2])
		}
	}
	p.sh("git init -qb main && git add . && git commit -qm one && git switch -qc work")
	return p
}

func TestMonorepoWithOneProject(t *testing.T) {
	p := monorepo(t, "api/.flowgate/rules.yaml")
	p.sh("echo BAD > web/old && git add . && git commit -qm two && git branch -f main")
	p.agentRuns("echo 'a: any' > api/a.ts")
	if reply := p.expect(0, p.hook("one", "Stop", "")); reply != "" {
		t.Errorf("only api has changed, but the stop got %s", reply)
	}
	p.says(0, p.command("", "check", "--since", "main"), "no breach")
	p.agentRuns("echo a > common/a")
	p.says(0, p.hook("one", "Stop", ""), "old:BAD")
	p.says(1, p.command("", "check", "--since", "main"), "old:BAD")
	p.says(0, p.hook("one", "PreToolUse", toolFields("Bash", map[string]string{"command": "echo 'a: any' > web/a.ts"})), "web-no-any (web/rules.yaml:2)")
}

func TestMonorepoWithAProjectForEachPart(t *testing.T) {
	p := monorepo(t, "")
	part := &project{t: t, dir: filepath.Join(p.dir, "api"), home: p.home}
	part.says(0, part.hook("one", "PreToolUse", toolFields("Bash", map[string]string{"command": "echo a > vendor/a"})), "vendored (../tools/rules.yaml:2)")
	p.write("vendor/a", "a")
	p.write("web/a.ts", "a: any")
	p.says(0, p.command("", "-C", "api", "check", "--since", "main"), "0 files changed, 1 rule: no breach")
	p.write("api/vendor/a", "a")
	p.says(1, p.command("", "-C", "api", "check", "--since", "main", "--format", "github"), "::error file=api/vendor/a,")
}
