package main

import (
	"fmt"
	"strings"
	"testing"
)

func startGuarded(t *testing.T, files map[string]string) *project {
	t.Helper()
	p := newProject(t, files)
	p.write(".flowgate/flows/guarded.yaml", `version: 1
name: guarded
artifacts: ["out/**"]
deny: { shell: [git push], write: [locked.txt] }
initial: work
states:
  work:
    on:
      hook.stop: { require: ['checklist("out/*.md").complete'], to: done }
  done: { final: pass }
`)
	p.expect(0, p.command("s", "start", "guarded"))
	return p
}

func TestShellLineLimits(t *testing.T) {
	p := startGuarded(t, nil)
	nest := func(depth int) string { return strings.Repeat("a $(", depth) + "git push" + strings.Repeat(")", depth) }
	for _, c := range []struct{ line, want string }{
		{nest(900), "does not allow running `git push`"},
		{strings.Repeat("a && ", 1900) + "git push", "does not allow running `git push`"},
		{"cat > a <<'E'\n" + strings.Repeat("a line of text\n", 50_000) + "E\ngit push", "does not allow running `git push`"},
		{"touch " + strings.Repeat("a/", 100_000) + "b; git push", "does not allow running `git push`"},
		{nest(1100), "limit of 4000 levels"},
		{strings.Repeat("(", 400_000), "limit of 4000 levels"},
		{strings.Repeat("a | ", 2100) + "a", "limit of 4000 levels"},
		{strings.Repeat("a;", 500_001), "limit of 500000 spaces"},
		{strings.Repeat("env ", 20_000) + "a", "limit of 5000000 steps"},
		{strings.Repeat("cd a; ", 20_000), "limit of 5000000 steps"},
	} {
		reply := p.expect(0, p.hook("s", "PreToolUse", fmt.Sprintf(`, "tool_name": "Bash", "tool_input": {"command": %q}`, c.line)))
		if !strings.Contains(reply, `"deny"`) || !strings.Contains(reply, c.want) {
			t.Errorf("%.40q gave %.300s, want a denial with %q", c.line, reply, c.want)
		}
	}
}

func TestPayloadLimits(t *testing.T) {
	p := startGuarded(t, nil)
	write := func(content string) string {
		return `, "tool_name": "Write", "tool_input": {"file_path": "locked.txt", "content": ` + content + `}`
	}
	p.says(0, p.hook("s", "PreToolUse", write(`"`+strings.Repeat("x", 32<<20)+`"`)), `"deny"`)
	p.says(0, p.hook("s", "PreToolUse", write(`"`+strings.Repeat("x", 128<<20)+`"`)), "limit of 128 MB")
	p.says(0, p.hook("s", "PreToolUse", write(strings.Repeat("[", 20_000))), "limit of 10000 levels")
}

func TestExpressionLimits(t *testing.T) {
	p := newProject(t, map[string]string{"deep.md": strings.Repeat("> ", 500) + "- [ ] a\n" + strings.Repeat("- ", 200_000) + "[ ] b\n",
		"long.md": strings.Repeat("- [ ] a\n", 200_001), "list.yaml": "artifacts: [" + strings.Repeat("a,", 200_000) + "a]"})
	p.says(1, p.command("", "validate", "list.yaml"), "limit of 200000 lines and commas")
	const doubled = "let a = reduce(1..60, [#acc, #acc], []); "
	for _, holds := range []string{
		`len(uniq(1..200000)) == 200000`,
		`uniq([1, 1.0, "1", [1], "[1]", [1], nil, nil]) == [1, "1", [1], "[1]", nil]`,
		`len(repeat("ab", 900000)) == 1800000`,
		`within(["aaaaaaaaab"], repeat("{a,b}", 10)) == ["aaaaaaaaab"]`,
		`checklist("deep.md").total == 2`,
	} {
		p.expect(0, p.command("", "eval", "--check", holds))
	}
	for source, limit := range map[string]string{
		`let l = 1..1500; count(l, count(l, true) > 0)`: "limit of 2000000 times",
		`len(1..4000000)`:                                         "limit of 4000000 items",
		`reduce(1..60, [#acc, #acc], [])`:                         "limit of 4000000 items",
		`toJSON(reduce(1..60, [#acc, #acc], []))`:                 "limit of 4000000 items",
		doubled + "a == a":                                        "limit of 4000000 items",
		doubled + "[a] != [a]":                                    "limit of 4000000 items",
		doubled + "a in [a]":                                      "limit of 4000000 items",
		doubled + "max(a)":                                        "limit of 4000000 items",
		`let t = repeat("a", 900000); len(map(1..300, t + "x"))`:  "limit of 4000000 items",
		`let t = repeat("a", 900000); len(join(map(1..9000, t)))`: "limit of 4000000 items",
		`let t = repeat("a", 900000); len(replace(t, "a", t))`:    "limit of 4000000 items",
		`checklist("long.md").total`:                              "limit of 200000 lines",
		`files(repeat("{a,b}", 11))`:                              "limit of 1024 patterns",
		`outside(["a"], repeat("{a,b}", 11))`:                     "limit of 1024 patterns",
		`calls(repeat("(", 50000))`:                               "limit of 4000 levels",
	} {
		p.says(2, p.command("", "eval", source), limit)
	}
}

func TestJournalStaysSmall(t *testing.T) {
	files := map[string]string{"out/huge.md": "- [ ] open\n" + strings.Repeat("x", 2<<20)}
	for i := range 1500 {
		files[fmt.Sprintf("out/%d.md", i)] = "- [x] done\n"
	}
	p := startGuarded(t, files)
	p.says(0, p.hook("s", "Stop", ""), "out/huge.md:1")
	if size := len(p.read(p.only(".flowgate/state/runs/*/journal.jsonl"))); size > 120_000 {
		t.Errorf("the journal has %d bytes", size)
	}
	p.write("out/huge.md", "- [x] done\n"+strings.Repeat("x", 16<<20))
	p.says(0, p.hook("s", "Stop", ""), "limit of 16 MB")
	if status := p.status("s").Status; status != "active" {
		t.Errorf("the run is %s", status)
	}
}

func TestTicksCostTheJournalTheSameInAnyList(t *testing.T) {
	t.Parallel()
	const ticks = 10
	var items strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&items, "- [ ] item number %d\n", i)
	}
	list := items.String()
	p := startGuarded(t, map[string]string{"out/list.md": list})
	for range ticks {
		list = strings.Replace(list, "[ ]", "[x]", 1)
		p.write("out/list.md", list)
		p.expect(0, p.hook("s", "PostToolUse", `, "tool_name": "Write", "tool_input": {"file_path": "out/list.md"}`))
	}
	if size := len(p.read(p.only(journalPattern))); size > len(list)*3/2+ticks*1500 {
		t.Errorf("the journal has %d bytes, for a list of %d", size, len(list))
	}
	var entries []struct {
		Read struct{ Files map[string]string }
	}
	if p.decode(p.command("s", "log", "--format", "json"), &entries); entries[len(entries)-1].Read.Files["out/list.md"] != list {
		t.Error("the log does not give the list as it was last written")
	}
}
