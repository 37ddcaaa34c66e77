package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/flowgate/flowgate/internal/clitest"
	"github.com/flowgate/flowgate/internal/testsize"
)

// underRules is a repository, on a branch, with a rule of each kind.
func underRules(t *testing.T) *project {
	p := newProject(t, map[string]string{
		".flowgate/config.yaml": "version: 1\ndefault: none\ncommands:\n  test: 'true'\n  lint: { run: '! grep -r BAD src', when: src/** }\n",
		".flowgate/rules.yaml": `version: 1
rules:
  pnpm: { deny: { shell: [npm] } }
  secrets: { deny: { read: [.env] } }
  vendored: { deny: { write: [vendor] } }
  subject: { before: git commit, require: 'all(calls(), .message startsWith "fix")' }
  no-any: { when: "**/*.ts", deny: { add: [": any"] } }
  changelog: { when: src/**, require: len(branch_changed("CHANGES")) > 0 }
  keep-notes: { require: 'none(diff().removed, .text startsWith "//")' }
  lint: { require: command("lint").ok }
  dependencies: { require: data("deps.json") == base_data("deps.json") }
`,
		"src/a.ts": "// why\nlet old: any\n", "deps.json": `{"a": 1}`, "TODO.md": "- [ ] a\n",
		"break.sh": `printf 'let old: any\nBAD\nlet b: any\n' > src/a.ts; echo '{"b": 1}' > deps.json`,
		"mend.sh":  `printf '// why\nlet old: any\nlet b\n' > src/a.ts; echo '{ "a": 1 }' > deps.json; echo b > CHANGES`,
	})
	p.sh("git init -qb main && git add . && git commit -qm one && git commit -qm two --allow-empty && git switch -qc work")
	return p
}

const brokenByScript = "changelog dependencies keep-notes lint no-any"

func (p *project) sh(line string) {
	p.t.Helper()
	command := exec.Command("sh", "-c", line)
	command.Dir, command.Env = p.dir, clitest.Env(p.home)
	p.expect(0, command)
}

func toolFields(tool string, input map[string]string) string {
	encoded, _ := json.Marshal(input) // Texts always encode.
	return fmt.Sprintf(`, "tool_name": %q, "tool_input": %s`, tool, encoded)
}

// agentRuns has the agent run a line between its two hooks, whatever the first says.
func (p *project) agentRuns(line string) {
	fields := toolFields("Bash", map[string]string{"command": line})
	p.expect(0, p.hook("one", "PreToolUse", fields))
	p.sh(line)
	p.expect(0, p.hook("one", "PostToolUse", fields))
}

// rulesIn gives the names of the project's rules that some output cites, sorted.
func rulesIn(output string) string {
	var names []string
	for _, match := range regexp.MustCompile(`([\w-]+) \(\.flowgate/rules\.yaml:\d+\)`).FindAllStringSubmatch(output, -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), " ")
}

func TestRulesAnswerAlikeWithNoRunAndUnderEachFlow(t *testing.T) {
	var flows []struct{ Name string }
	lister := underRules(t)
	lister.decode(lister.command("", "list", "--json"), &flows)
	for _, flow := range append(flows, struct{ Name string }{"none"}) {
		t.Run(flow.Name, func(t *testing.T) {
			if !slices.Contains([]string{"none", "everyday", "tdd", "checklist"}, flow.Name) {
				testsize.OnlyFull(t, "the quick suite takes three of the flows")
			}
			t.Parallel()
			p := underRules(t)
			if flow.Name != "none" {
				params := map[string][]string{"openspec": {"change=one"}, "kiro": {"spec=one"}}[flow.Name]
				p.expect(0, p.command("one", append([]string{"start", flow.Name}, params...)...))
			}
			write := func(path, text string) string {
				return toolFields("Write", map[string]string{"file_path": filepath.Join(p.dir, path), "content": text})
			}
			for fields, want := range map[string]string{
				toolFields("Bash", map[string]string{"command": "npm i; cat .env; git commit -m a"}):       "pnpm secrets subject",
				toolFields("Bash", map[string]string{"command": "pnpm i; cat TODO.md; git commit -m fix"}): "",
				write("vendor/b.ts", "let b\n"):   "vendored",
				write("src/b.ts", "let b: any\n"): "no-any",
				write("src/b.ts", "let b\n"):      "",
			} {
				if reply := p.expect(0, p.hook("one", "PreToolUse", fields)); rulesIn(reply) != want || want != "" && !strings.Contains(reply, `"deny"`) {
					t.Errorf("for%s\ngot %s\nwant a denial by [%s]", fields[1:], reply, want)
				}
			}

			// A stop that the flow itself refuses is no hand-over. The flows' own tests take each to its end.
			p.agentRuns("sh break.sh")
			reply := p.expect(0, p.hook("one", "Stop", ""))
			heldByFlow := strings.Contains(reply, "do not stop yet, in "+flow.Name+".") && rulesIn(reply) == ""
			if !strings.Contains(reply, `"block"`) || rulesIn(reply) != brokenByScript && !heldByFlow {
				t.Errorf("got %s\nwant the stop held by [%s]", reply, brokenByScript)
			}
			p.agentRuns("sh mend.sh")
			if reply := p.expect(0, p.hook("one", "Stop", "")); rulesIn(reply) != "" {
				t.Errorf("the work is mended, but got %s", reply)
			}
		})
	}
}

func TestCheckAnswersAsTheHandOverDoes(t *testing.T) {
	for script, want := range map[string]string{"break.sh": brokenByScript, "mend.sh": ""} {
		t.Run(script, func(t *testing.T) {
			t.Parallel()
			check := func(p *project, args ...string) {
				t.Helper()
				if output := p.expect(min(len(want), 1), p.command("", append([]string{"check"}, args...)...)); rulesIn(output) != want {
					t.Errorf("check %v printed %s\nwant [%s]", args, output, want)
				}
			}
			p := underRules(t)
			p.agentRuns("sh " + script)
			if reply := p.expect(0, p.hook("one", "Stop", "")); rulesIn(reply) != want {
				t.Errorf("the stop got %s\nwant [%s]", reply, want)
			}
			p.sh("git add .")
			check(p, "--staged")
			// What main gains meanwhile is neither the branch's breach nor its changelog.
			p.sh("git commit -qm work && git switch -q main && mkdir vendor && echo a > vendor/a && echo a > CHANGES && " +
				"git add . && git commit -qm three && git switch -q work")
			check(p)
			check(p, "--since", "main")

			clone := &project{t: t, dir: filepath.Join(p.dir, "..", "clone"), home: p.home}
			p.sh(`git switch -q main && git clone -q --depth 1 --branch work "file://$PWD" ../clone`)
			clone.says(2, clone.command("", "check"), "git fetch")
			clone.says(2, clone.command("", "check", "--since", "origin/main"), "git fetch")
			clone.sh("git fetch -q --depth 1 origin main:refs/remotes/origin/main")
			clone.says(2, clone.command("", "check", "--since", "origin/main"), "git fetch")
			clone.says(2, clone.command("", "check"), "git fetch")
			clone.sh("git remote set-branches --add origin main && git fetch -q --deepen 1 && test -f .git/shallow")
			check(clone, "--since", "origin/main")
			check(clone)
		})
	}
}

// The times of a checkout's files say nothing of the order in which they were written.
func TestCheckSkipsARuleOnFreshness(t *testing.T) {
	p := newProject(t, map[string]string{".flowgate/rules.yaml": "version: 1\nrules:\n  reviewed: { require: fresh(\"review.md\") }\n"})
	p.sh("git init -qb main && git add . && git commit -qm one && touch -t 200001010000 review.md && touch a")
	p.says(0, p.command("", "check"), "skipped (it judges what an agent does): reviewed")
}
