package guards

import (
	"strings"
	"testing"
)

func TestSpeckitProfile(t *testing.T) {
	withFile("p.md", `---
stacks:
  web:
    cwd: ./web/
    suite: npm test
    single: null
    acceptance: drive {file}
    test_glob: src/*.test.ts
    helpers: [setup.ts]
    exemplar: { unit: web/src/a.test.ts, acceptance: e2e/a.spec.ts }
    side_effects: sometimes
  core: { suite: cargo test, exemplar: tests/a.rs, cwd: ../other }
  idle: { test_glob: x }
  odd: 3
---
`).expect(t, map[string]string{
		`let p = speckit_profile("p.md"); [p.default, p.names]`:                                               `["core",["core","web"]]`,
		`let s = speckit_profile("p.md").stacks.web; [s.cwd, s.single, s.exemplar, s.helpers]`:                `["web","","src/a.test.ts",["web/setup.ts"]]`,
		`speckit_profile("p.md").stacks.web.globs`:                                                            `["src/*.test.ts","web/src/*.test.ts","e2e/*.spec.ts","web/e2e/*.spec.ts"]`,
		`let p = speckit_profile("p.md"); map(p.names, [p.stacks[#].side_effects, p.stacks[#].inline_tests])`: `[[false,true],[true,false]]`,
		`let s = speckit_profile("p.md").stacks.core; [s.cwd, s.exemplar, s.globs]`:                           `["","tests/a.rs",[]]`,
		`speckit_profile("gone.md")`:                                                                          `{"default":"","names":[],"stacks":{},"suite_baseline":""}`,
	})
}

func TestSpeckitTemplateFollowsSpecKitsOrder(t *testing.T) {
	p := &project{files: map[string]string{
		".specify/presets/.registry":        `{"presets": {"late": {"priority": 20}, "plain": {}, "early": {"priority": "5"}, "off": {"enabled": false}}}`,
		".specify/presets/off/t.md":         "",
		".specify/presets/unlisted/t.md":    "",
		".specify/templates/overrides/u.md": "",
	}}
	p.expect(t, map[string]string{`speckit_template("t")`: `""`})
	for _, folder := range []string{
		"templates", "extensions/b", "extensions/a", "extensions/a/templates",
		"presets/late", "presets/plain", "presets/early", "templates/overrides",
	} {
		path := ".specify/" + folder + "/t.md"
		p.files[path] = ""
		p.expect(t, map[string]string{`speckit_template("t")`: `"` + path + `"`})
	}
	p.files[".specify/presets/.registry"], p.files[".specify/presets/early/v.md"] = "{", ""
	if said := p.said(`speckit_template("v")`); !strings.Contains(said, ".specify/presets/.registry:1") {
		t.Errorf("a broken registry gives %q", said)
	}
}

func TestSpeckitTasksAreNumberedOn(t *testing.T) {
	withFile("f", "- [x] T009 a\n- [ ]* T099 b\n- [ ] 200.1 c\n").expect(t, map[string]string{
		`speckit_tasks("f", ["mend [U1]", "two\nlines"])`: `"- [ ] T100 mend (U1)\n- [ ] T101 two lines"`,
		`speckit_tasks("gone", "first")`:                  `"- [ ] T001 first"`,
	})
}

func TestSpeckitGlobsMayBeOneTextWithCommas(t *testing.T) {
	withFile("p.md", `---
stacks:
  a: { suite: x, test_glob: "src/**/*.test.{js,ts}, e2e/*.test.js,", helpers: "fakes, fixtures" }
  blank: { suite: " " }
---
`).expect(t, map[string]string{
		`let p = speckit_profile("p.md"); [p.names, p.stacks.a.globs, p.stacks.a.helpers]`: `[["a"],["src/**/*.test.{js,ts}","e2e/*.test.js"],["fakes","fixtures"]]`,
	})
}

func TestSpeckitCommandsHideNothingFromThePerson(t *testing.T) {
	withFile("p.md", `---
stacks:
  a: { cwd: my app, suite: all, file: all, mutation: "rm x\rmutate", watch: never, side_effects: true }
---
`).expect(t, map[string]string{
		`let c = speckit_profile("p.md").stacks.a.commands; [len(c), c[0] == "cd 'my app' && all # has side effects"]`: `[2,true]`,
		"speckit_profile(\"p.md\").stacks.a.commands[1] == `\"cd 'my app' && rm x\\rmutate\"`":                         `true`,
	})
}

func TestSpeckitMutationsGiveEachStackItsOwnSource(t *testing.T) {
	withFile("p.md", `---
stacks:
  py: { suite: x, mutation: "mut {file}", test_glob: "test_*.py", exemplar: test_a.py }
  sh: { suite: x, exemplar: a.sh }
  web: { cwd: web, suite: x, mutation: 'stryker --mutate "{files}"', test_glob: "*.test.js" }
  whole: { cwd: core, suite: x, mutation: all }
---
`).expect(t, map[string]string{
		`speckit_mutations("p.md", ["py", "sh", "whole"], ["a.py", "$(b).py", "test_a.py", "run.sh", "web/c.py"]) | map(.line)`: `["mut a.py","mut '$(b).py'","all"]`,
		`speckit_mutations("p.md", ["web"], ["a.py", "web/a.js", "web/a.test.js"]) | map([.cwd, .line])`:                        `[["web","stryker --mutate \"a.js\""]]`,
		`speckit_mutations("p.md", ["web"], ["a.py"]) | map([.stack, .line])`:                                                   `[["web",""]]`,
	})
}
