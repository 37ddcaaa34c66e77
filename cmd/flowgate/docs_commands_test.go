package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark/ast"
	"mvdan.cc/sh/v3/syntax"

	"github.com/flowgate/flowgate/internal/clitest"
	"github.com/flowgate/flowgate/internal/testsize"
)

// TestTheManualsCommands follows each page from top to bottom, in a scratch
// project of its own:
//
//   - A block whose fence has file=PATH is saved there.
//   - In an sh block, each statement that calls flowgate is run. flowgate must
//     exit with 0, or with N if the statement's comment says "exits N". If it
//     says "until Ctrl-C", flowgate must print a line, and is then ended.
//   - In a console block, each "$ " line is run and must print what follows it,
//     where "..." stands for any text. UPDATE_SCRIPTS=1 rewrites what differs.
//   - The comment <!-- test: SCRIPT --> is a shell script that must succeed. It
//     prepares or checks what the reader need not see; $REPO is this repository.
func TestTheManualsCommands(t *testing.T) {
	tools := basicTools(t)
	// Linking flowgate-view takes seconds, so only a page that needs it waits for it.
	buildViewer := sync.OnceValues(exec.Command("go", "build", "-ldflags=-s -w", "-o", tools, "../flowgate-view").CombinedOutput)
	needsViewer := regexp.MustCompile(`flowgate view|--format svg`)
	for _, page := range manual(t) {
		source := readPage(t, page)
		blocks := blocksOf([]byte(source))
		if !slices.ContainsFunc(blocks, func(b block) bool { return b.kind != "file" }) {
			continue
		}
		t.Run(strings.TrimPrefix(page, "docs/"), func(t *testing.T) {
			t.Parallel()
			r := newReader(t, page, tools)
			updated := source
			// This also runs if the rest of the page is skipped.
			defer func() { comparePage(t, page, source, updated) }()
			for _, b := range blocks {
				if needsViewer.MatchString(b.text) {
					testsize.OnlyFull(t, "the rest of the page links flowgate-view, which then compiles Graphviz")
					if output, err := buildViewer(); err != nil {
						t.Fatalf("cannot build flowgate-view: %v\n%s", err, output)
					}
				}
				switch b.kind {
				case "file":
					r.write(b.file, b.text)
				case "test":
					r.script(b)
				case "sh":
					r.statements(b)
				case "console":
					updated = strings.Replace(updated, b.text, r.session(b), 1)
				}
			}
		})
	}
}

func comparePage(t *testing.T, page, written, printed string) {
	if printed == written {
		return
	}
	if os.Getenv("UPDATE_SCRIPTS") == "" {
		t.Errorf("%s (-written +printed); UPDATE_SCRIPTS=1 rewrites it:\n%s", page, cmp.Diff(written, printed))
	} else if err := os.WriteFile(filepath.Join("../..", page), []byte(printed), 0o666); err != nil {
		t.Error(err)
	}
}

// A command that a page names in a sentence or a workflow must be run with the
// same flags, by a block of the manual or by testdata/script/manual.txt.
func TestEveryCommandThatTheManualNamesIsRun(t *testing.T) {
	scripts := readPage(t, "cmd/flowgate/testdata/script/manual.txt")
	for _, page := range manual(t) {
		for _, b := range blocksOf([]byte(readPage(t, page))) {
			if b.kind != "file" {
				scripts += b.text + "\n"
			}
		}
	}
	run := regexp.MustCompile(`(?m)^[^#\n]*?flowgate ([^#\n]*)`).FindAllStringSubmatch(scripts, -1)
	named := regexp.MustCompile("(?:`|run: |\"command\": \")flowgate ([-a-z][^`|\n]*)")
	commandAndFlags := regexp.MustCompile(`^\w+|--[a-z-]+`)
	for _, page := range manual(t) {
		for _, mention := range named.FindAllStringSubmatch(readPage(t, page), -1) {
			wanted := commandAndFlags.FindAllString(mention[1], -1)
			if !slices.ContainsFunc(run, func(line []string) bool { return slices.Equal(commandAndFlags.FindAllString(line[1], -1), wanted) }) {
				t.Errorf("%s names `flowgate %s`, which no test of the manual runs", page, mention[1])
			}
		}
	}
}

// block is a part of a page that the test acts on.
type block struct {
	kind string // file, sh, console or test
	file string
	text string
	line int
}

func blocksOf(source []byte) (blocks []block) {
	_ = ast.Walk(parsePage(source), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || node.Type() != ast.TypeBlock || node.Lines().Len() == 0 {
			return ast.WalkContinue, nil
		}
		b := block{text: string(node.Lines().Value(source)), line: 1 + bytes.Count(source[:node.Lines().At(0).Start], []byte("\n"))}
		switch node := node.(type) {
		case *ast.HTMLBlock:
			if script, ok := strings.CutPrefix(b.text, "<!-- test:"); ok {
				if node.HasClosure() {
					script += string(node.ClosureLine.Value(source))
				}
				b.kind, b.text = "test", strings.TrimSuffix(strings.TrimSpace(script), "-->")
			}
		case *ast.FencedCodeBlock:
			if node.Info == nil {
				break
			}
			language, file, named := strings.Cut(string(node.Info.Value(source)), " file=")
			switch language, _, _ = strings.Cut(language, " "); {
			case named:
				b.kind, b.file = "file", file
			case language == "console":
				b.kind = "console"
			case language == "sh", language == "bash", language == "shell":
				b.kind = "sh"
			}
		}
		if b.kind != "" {
			blocks = append(blocks, b)
		}
		return ast.WalkContinue, nil
	})
	return blocks
}

// basicTools makes a folder with the only programs that a page finds beside
// flowgate, so that none can start an agent or an installer of this machine.
func basicTools(t *testing.T) string {
	dir := t.TempDir()
	for name := range strings.FieldsSeq("sh bash git cat cp grep head ls mkdir mv rm sed sleep tail touch") {
		program, err := exec.LookPath(name)
		if err == nil {
			err = os.Symlink(program, filepath.Join(dir, filepath.Base(program)))
		}
		if err != nil {
			t.Skip("the pages need a shell and its tools:", err)
		}
	}
	return dir
}

// reader follows one page.
type reader struct {
	*project
	page string
	env  []string
}

// newReader makes a repository with one commit, which is also origin/main. It
// has a suite that passes and a folder for Claude Code, and has not had `init`.
func newReader(t *testing.T, page, tools string) reader {
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	p := newProject(t, map[string]string{"test.sh": "#!/bin/sh\n", ".claude/settings.json": "{}\n"})
	r := reader{project: p, page: page, env: append(clitest.Env(p.home), "REPO="+repo, "GIT_ALLOW_PROTOCOL=file",
		"PATH="+filepath.Dir(clitest.Binary())+string(os.PathListSeparator)+tools)}
	r.script(block{text: "git init -qb main --template=; git add .; git commit -qm start; git update-ref refs/remotes/origin/main HEAD"})
	return r
}

// prepare makes a shell for a script, which is killed if it hangs.
func (r reader) prepare(script string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(r.t.Context(), time.Minute)
	r.t.Cleanup(cancel)
	shell := exec.CommandContext(ctx, "sh", "-c", script)
	shell.Dir, shell.Env, shell.WaitDelay = r.dir, r.env, time.Second
	return shell
}

func (r reader) shell(script string) (string, error) {
	output, err := r.prepare(script).CombinedOutput()
	return string(output), err
}

// serve starts a command that never ends by itself, and ends it once it has printed a line.
func (r reader) serve(line string) {
	var complaint strings.Builder
	server := r.prepare("exec " + line)
	server.Stderr = &complaint
	output, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		r.t.Fatal(err)
	}
	_, err = bufio.NewReader(output).ReadString('\n')
	_ = server.Process.Kill()
	_ = server.Wait()
	if err != nil {
		r.t.Errorf("%s: %s printed nothing\n%s", r.page, line, complaint.String())
	}
}

func (r reader) script(b block) {
	if output, err := r.shell("set -e\n" + b.text); err != nil {
		r.t.Fatalf("%s:%d: %s: %v\n%s", r.page, b.line, b.text, err, output)
	}
}

// statements runs those of a block that call flowgate. The others install
// programs or start agents, which a test must not do.
func (r reader) statements(b block) {
	file, err := syntax.NewParser().Parse(strings.NewReader(b.text), "")
	if err != nil {
		r.t.Fatalf("%s:%d: %v", r.page, b.line, err)
	}
	for _, statement := range file.Stmts {
		if !callsFlowgate(statement) {
			continue
		}
		line := b.text[statement.Pos().Offset():statement.End().Offset()]
		comment, _, _ := strings.Cut(b.text[statement.End().Offset():], "\n")
		if strings.Contains(comment, "until Ctrl-C") {
			r.serve(line)
			continue
		}
		want := "0"
		if match := regexp.MustCompile(`#.*\bexits (\d+)`).FindStringSubmatch(comment); match != nil {
			want = match[1]
		}
		// The function reports flowgate's own exit code, which a pipe would hide.
		output, _ := r.shell(`exec 9>"$HOME/codes"; flowgate() { command flowgate "$@" 9>&-; set -- $?; echo $1 >&9; return $1; }` + "\n" + line)
		codes, _ := os.ReadFile(filepath.Join(r.home, "codes"))
		if got := slices.Compact(strings.Fields(string(codes))); !slices.Equal(got, []string{want}) {
			r.t.Errorf("%s:%d: %s: exit codes %v, want %s\n%s", r.page, b.line+int(statement.Pos().Line())-1, line, got, want, output)
		}
	}
}

func callsFlowgate(statement *syntax.Stmt) bool {
	for node := range syntax.Preorder(statement) {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 && call.Args[0].Lit() == "flowgate" {
			return true
		}
	}
	return false
}

// session runs a console block, and gives it back with the real output in place of any that differs.
func (r reader) session(b block) string {
	parts := regexp.MustCompile(`(?m)^\$ `).Split(b.text, -1)
	if parts[0] != "" {
		r.t.Fatalf(`%s:%d: a console block must begin with "$ "`, r.page, b.line)
	}
	var session strings.Builder
	for _, part := range parts[1:] {
		line, shown, _ := strings.Cut(part, "\n")
		printed, _ := r.shell(line) // Some are meant to fail, and their output says so.
		pattern := strings.ReplaceAll(regexp.QuoteMeta(shown), `\.\.\.`, ".*")
		if !regexp.MustCompile(`(?s)^` + pattern + `$`).MatchString(printed) {
			shown = printed
		}
		fmt.Fprintf(&session, "$ %s\n%s", line, shown)
	}
	return session.String()
}
