//go:build unix

package main

import (
	"fmt"
	"log"
	"strings"
	"time"
)

// printTurn times each hook of a whole turn under `everyday`, in a project of
// 5,000 files times scale. The suite is a script that ends at once.
func (l *lab) printTurn(scale, runs int) {
	p := l.largeProject(scale)
	p.write(".flowgate/config.local.yaml", "version: 1\ndefault: everyday\n")
	turns := 0
	save := func() time.Duration {
		turns++
		p.write("calc.go", fmt.Sprintf("package calc\n\nconst turn = %d\n", turns))
		return 0
	}
	prompt := p.hook("UserPromptSubmit", `, "prompt": "Count the turns."`)
	before, after, stop := p.edit("PreToolUse", "calc.go"), p.edit("PostToolUse", "calc.go"), p.hook("Stop", "")
	for range 10 * scale {
		prompt.output()
		before.output()
		save()
		after.output()
		if receipt := stop.output(); !strings.Contains(receipt, "flowgate: pass") {
			log.Fatalf("the turn ended with %q", receipt)
		}
	}
	times := interleave(runs, p.empty().time, p.gitStatus().time, prompt.time, before.time, save, after.time, stop.time)
	if place := p.place(); !strings.Contains(place, "finished: pass") {
		log.Fatalf("the last turn ended in %s", place)
	}
	empty, status := times[0], times[1]
	fmt.Printf("\n| On %d,000 files, where an empty program takes %.1f ms and `git status` %.1f ms | Median | Ratio | `git status` calls beyond 3.0 |\n|---|--:|--:|--:|\n",
		5*scale, empty, status)
	for i, name := range []string{"The prompt", "Before the first edit", "", "After it", "The stop"} {
		if took := times[2+i]; name != "" {
			fmt.Printf("| %s | %.1f ms | %.2f | %.2f |\n", name, took, took/empty, max(took-3*empty, 0)/status)
		}
	}
}

const tenRules = `
  pnpm#: { deny: { shell: [npm, yarn] } }
  secrets#: { deny: { read: [.env] } }
  vendored#: { deny: { write: [vendor/**] } }
  dependencies#: { confirm: { write: [go.mod, package.json] } }
  no-any#: { when: "**/*.ts", deny: { add: [': any\b'] } }
  no-sleep#: { when: "**/*_test.go", deny: { add: ['time\.Sleep'] } }
  changelog#: { when: src/**, require: '"CHANGES" in branch_changed()' }
  format#: { on: hook.after_tool, when: "**/*.py", do: [run: "ruff format {{ matched }}"] }
  not-on-main#: { before: git commit, require: git().branch != "main" }
  pushed-green#: { before: git push, require: tests().status == "passed" }`

// largeProject has 5,000 files, ten rules beside the guardrails and 100 commits, each times scale.
func (l *lab) largeProject(scale int) project {
	p := l.newProject()
	rules := "version: 1\ninclude: [guardrails]\nrules:"
	for i := range scale {
		rules += strings.ReplaceAll(tenRules, "#", fmt.Sprint(i))
	}
	p.write(".flowgate/rules.yaml", rules+"\n")
	p.write(".flowgate/config.yaml", "version: 1\ncommands:\n  test: sh test.sh\n")
	p.write(".gitignore", ".flowgate/config.local.yaml\n")
	p.write("test.sh", "exit 0\n")
	for name, content := range processFiles {
		p.write(name, content)
	}
	for i := range 100 * scale {
		p.write("CHANGES", fmt.Sprintln(i))
		p.commit()
	}
	p.addFiles(5000 * scale)
	return p
}
