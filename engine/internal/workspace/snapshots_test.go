package workspace

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/flowgate/flowgate/engine/world"
)

const (
	crlf      = `git init -q; git config core.autocrlf true; git config core.safecrlf false; printf 'a\r\n' > a; save; `
	submodule = inGit + `(cd $OUT; ` + inGit + `); git -c protocol.file.allow=always submodule -q add $OUT sub; save; `
)

// Each case must also give the same answer once everything is committed.
func TestChanged(t *testing.T) {
	for _, c := range []struct{ title, before, after, want string }{
		{"nothing", inGit, "touch a", ""},
		{"edit, add, delete", inGit, "echo x > a; rm b; mkdir d; echo c > d/c", "a b d/c"},
		{"edits from before", inGit + "echo x > a; rm b; echo c > c", "", ""},
		{"a dirty file again", inGit + "echo x > a; echo c > c", "echo y > a", "a"},
		{"same size and time", inGit + "echo x > a; touch -t 200001010000 a; sleep 0.1", "echo y > a; touch -t 200001010000 a", "a"},
		{"reverted", inGit + "echo x > a; rm b", "git checkout -q .", "a b"},
		{"staged, then put back", inGit, "echo x > a; git add a; echo a > a; echo z > .flowgate/state/z", ""},
		{"committed, then put back", inGit, "echo x > a; save; echo a > a", ""},
		{"amended", inGit, "echo x > a; git commit -qa --amend -m other", "a"},
		{"reset", inGit + "echo x > a; echo c > c; save", "git reset -q HEAD^", ""},
		{"renamed", inGit, "git mv a c", "a c"},
		{"mode only", inGit, "chmod +x a", ""},
		{"file to folder", inGit, "rm a; mkdir a; echo a > a/a", "a a/a"},
		{"links", inGit + "ln -s a l; ln -s a m; save; ln -s nowhere n", "rm l; ln -s b l; echo x > a", "a l"},
		{"untracked again", inGit, "git rm -q --cached a", ""},
		{"ignored", inGit + "echo '*.log' > .gitignore", "echo x > x.log", ""},
		{"ignored since", inGit + "echo 1 > x.log", "echo x.log > .gitignore; echo 2 > x.log", ".gitignore"},
		{"private", inGit, "rm .flowgate/state/.gitignore; mkdir -p .claude/agent-memory; echo x > .claude/agent-memory/m", ""},
		{"unborn", "git init -q; echo a > a; echo b > b", "echo x > b", "b"},
		{"git init meanwhile", "echo a > a; echo b > b", "git init -q; echo x > b", "b"},
		{"conflict", inGit + "git checkout -qb x; echo x > a; save; git checkout -q -; echo y > a; save", "git merge -q x || true", "a"},
		{"sha256", "git init -q --object-format=sha256; echo a > a; echo b > b; save", "chmod +x a; echo x > b", "b"},
		{"crlf, dirty before", crlf + `printf 'x\r\n' > a; printf 'n\r\n' > n`, "", ""},
		{"crlf, put back", crlf, `printf 'x\r\n' > a; save; printf 'a\r\n' > a`, ""},
		{"clean filter", `git init -q; git config filter.up.clean 'tr a-z A-Z'; echo 'a filter=up' > .gitattributes; echo a > a; save`, "chmod +x a", ""},
		{"odd names", inGit + `echo 1 > '"q\'; echo 1 > ':(x'; echo 1 > "$(printf 'n\nl')"; save; echo 1 > ':u'`,
			`chmod +x ./*; echo 2 > é; echo 2 > ':u'; echo 2 > "$(printf 'n\nl')"`, ":u n\nl é"},
		{"submodule, edited", submodule + "echo x > sub/b", "echo x > sub/a", "sub/a"},
		{"submodule, committed", submodule + "echo x > sub/b", "cd sub; echo c > c; save", "sub/c"},
		{"submodule, clean before", submodule, "cd sub; echo x > a; save", "sub/a"},
		{"inner repository", inGit + "mkdir in; cd in; " + inGit, "echo x > in/a", "in/a"},
		{"inner repository made", inGit + "mkdir in; echo a > in/a; echo b > in/b", "cd in; git init -q; echo x > b; save", "in/b"},
		{"worktree inside", inGit, "git worktree add -q .claude/worktrees/w; echo x > .claude/worktrees/w/a", ""},
		{"customary leftovers", inGit + "touch Cargo.toml", "mkdir -p x/__pycache__ target src/target; touch x/__pycache__/m target/o Cargo.lock src/target/mod.rs", "src/target/mod.rs"},
		{"build folders", inGit + "touch build.gradle mix.exs", "mkdir -p build/reports _build; touch build/reports/r build/release.sh _build/o .phpunit.result.cache", "build/release.sh"},
		{"tracked cache", inGit + "mkdir __pycache__; echo 1 > __pycache__/m.pyc; save", "echo 2 > __pycache__/m.pyc", ""},
		{"tracked leftover", inGit + "echo 1 > Cargo.lock; save", "echo 2 > Cargo.lock", "Cargo.lock"},
	} {
		t.Run(c.title, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, c.before)
			since := p.snapshot()
			want := strings.FieldsFunc(c.want, func(r rune) bool { return r == ' ' })
			p.sh(c.after)
			p.wantChanged(since, want...)
			p.sh("git add -A; git commit -q --allow-empty -m all")
			p.wantChanged(since, want...)
		})
	}
}

func TestChangedAgreesWithAModel(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		p := newProject(t, rapid.SampledFrom([]string{inGit, crlf, "git init -q", ""}).Draw(r, "start"))
		act := func(label string) map[string]string {
			script := rapid.SliceOfN(rapid.SampledFrom([]string{
				`printf 'a\r\n' > a`, `printf 'x\r\n' > a`, `printf 'b\r\n' > b`, "rm a", "rm b", "mv a b", "chmod +x a",
				"git add -A", "save", "git commit -qa --amend -m again", "git reset -q HEAD^", "git rm -q --cached a",
			}), 0, 5).Draw(r, label)
			p.sh("set +e; export GIT_CEILING_DIRECTORIES=" + filepath.Dir(p.Root) + "\n" + strings.Join(script, "\n") + "\ntrue")
			content := map[string]string{}
			for _, name := range []string{"a", "b"} {
				data, _ := os.ReadFile(filepath.Join(p.Root, name))
				content[name] = string(data)
			}
			return content
		}
		before := act("before")
		since := p.snapshot()
		after := act("after")
		want := slices.DeleteFunc([]string{"a", "b"}, func(name string) bool { return before[name] == after[name] })
		if got, err := p.step().Changed(since); err != nil || !slices.Equal(got, want) {
			r.Fatalf("got %q, %v; want %q", got, err, want)
		}
	})
}

func TestWithoutGitIgnoresWhatGitWould(t *testing.T) {
	p := newProject(t, `mkdir -p d/e out/keep logs doc/x; printf '#c\r\n*.log\r\n!keep.log\r\n/top\r\nout/**\r\n!out/k\r\nlogs/\r\ndoc/*.md\r\n{a,b}\r\n\\#h \r\n' > .gitignore
		printf '/e\n!x.log\n' > d/.gitignore`)
	since := p.snapshot()
	p.sh("touch a '{a,b}' '#h' x.log keep.log top d/top d/x.log d/logs d/e/f out/o out/k out/keep/o logs/l doc/a.md doc/x/a.md")
	want := []string{"a", "d/logs", "d/top", "d/x.log", "doc/x/a.md", "keep.log", "out/k"}
	p.wantChanged(since, want...)
	p.sh("git init -q")
	p.wantChanged(since, want...)
}

func TestTheStampCacheMissesNoEdit(t *testing.T) {
	p := newProject(t, "for i in $(seq 100); do echo a > f$i; done; sleep 0.1")
	first := p.snapshot()
	p.equal("1", p.sh("ls .flowgate/state/stamps | wc -l"))
	p.sh("cp -p f7 $OUT/f; echo b > f7; touch -r $OUT/f f7")
	second := p.snapshot()
	p.wantChanged(first, "f7")
	p.sh("echo a > f7")
	p.wantChanged(first)
	p.wantChanged(second, "f7")
}

func TestAProjectInASubfolder(t *testing.T) {
	for title, setup := range map[string]string{"tracked": "", "ignored": "echo app > .gitignore; "} {
		t.Run(title, func(t *testing.T) {
			p := newProject(t, setup+"mkdir app; echo a > app/a; echo b > app/b; "+inGit)
			p.Root = filepath.Join(p.Root, "app")
			since := p.snapshot()
			p.sh("echo x > a; echo x > app/a; save; chmod +x app/b; echo c > app/c; echo c > c")
			p.wantChanged(since, "a", "c")
		})
	}
}

func TestTheZeroSnapshotIsTheLatestCommit(t *testing.T) {
	newProject(t, inGit+"echo x > b").wantChanged("", "b")
	newProject(t, "echo a > a").wantChanged("", "a")
}

func TestGitVariablesOfTheCallerDoNotMislead(t *testing.T) {
	p := newProject(t, inGit+"echo x > a")
	t.Setenv("GIT_DIR", p.out)
	t.Setenv("GIT_INDEX_FILE", filepath.Join(p.out, "index"))
	p.wantChanged("", "a")
}

func TestFailuresAreNeverNoChanges(t *testing.T) {
	for damage, phrase := range map[string]string{
		"echo junk > .git/index":                 "git status failed",
		"rm -rf .git":                            "the repository is gone",
		"rm -r .flowgate/state/runs/1/snapshots": "cannot read the snapshot",
		"for f in .flowgate/state/runs/1/snapshots/*; do printf x >> $f; done":  "damaged",
		"for f in .flowgate/state/runs/1/snapshots/*; do echo other > $f; done": "another version",
	} {
		p := newProject(t, inGit+"echo c > c")
		since := p.snapshot()
		p.sh(damage)
		_, err := p.step().Changed(since)
		p.wantError(err, phrase)
	}
}

func TestReadOnlyStoresNothing(t *testing.T) {
	p := newProject(t, inGit+"echo c > c")
	p.ReadOnly = true
	w := p.step()
	since, err := w.Snapshot()
	p.ok(err)
	changed, err := w.Changed(since)
	p.ok(err)
	p.equal([]string{}, changed)
	w.AgentWrote([]string{"c"})
	p.equal(".gitignore", p.sh("ls -A .flowgate/state"))
}

func TestCommits(t *testing.T) {
	p := newProject(t, "git init -q")
	unborn := p.snapshot()
	commits := func(since world.Snapshot) []world.Commit {
		list, err := p.step().Commits(since)
		p.ok(err)
		return list
	}
	p.equal([]world.Commit{}, commits(unborn))
	p.sh("git config log.showRoot false; echo a > a; save 'Note (this): it'")
	since := p.snapshot()
	p.sh(`git mv a 'b é'; save 'feat(cli)!: move'; git commit -q --allow-empty -m 'fix: none'`)
	sha := strings.Fields(p.sh("git rev-list --reverse HEAD"))
	want := []world.Commit{
		{SHA: sha[0], Subject: "Note (this): it", Files: []string{"a"}},
		{SHA: sha[1], Subject: "feat(cli)!: move", Type: "feat", Scope: "cli", Files: []string{"a", "b é"}},
		{SHA: sha[2], Subject: "fix: none", Type: "fix"},
	}
	p.equal(want, commits(unborn))
	p.equal(want[1:], commits(since))
}

func TestModifiedAfter(t *testing.T) {
	for _, start := range []string{inGit, "touch a b; "} {
		p := newProject(t, start+"echo x.log > .gitignore; touch -t 200001010000 a .gitignore; touch c x.log x.pyc")
		later, err := p.step().ModifiedAfter(time.Now().Add(-time.Hour))
		p.ok(err)
		if diff := cmp.Diff([]string{"b", "c"}, later); diff != "" {
			t.Errorf("after %q:\n%s", start, diff)
		}
	}
}

// BenchmarkChanged interleaves Changed with plain `git status`, and reports the
// ratio of their times.
func BenchmarkChanged(b *testing.B) {
	for _, size := range []int{5000, 50000} {
		p := newProject(b, "git init -q; git config gc.auto 0")
		for i := range size {
			name := filepath.Join(p.Root, fmt.Sprintf("d%d/f%d", i/50, i))
			p.ok(os.MkdirAll(filepath.Dir(name), 0o777))
			p.ok(os.WriteFile(name, []byte("package p\n"), 0o666))
		}
		p.sh("sleep 1; save; echo x > d0/f0")
		since := p.snapshot()
		for _, phase := range []struct{ title, script string }{{"edited", "echo x > d0/f1; echo x > new"}, {"committed", "sleep 1; save"}} {
			p.sh(phase.script)
			b.Run(fmt.Sprintf("%d/%s", size, phase.title), func(b *testing.B) {
				var git time.Duration
				for b.Loop() {
					if changed, err := p.step().Changed(since); err != nil || len(changed) != 2 {
						b.Fatal(changed, err)
					}
					b.StopTimer()
					start := time.Now()
					if err := exec.Command("git", "-C", p.Root, "status", "--porcelain", "-uall").Run(); err != nil {
						b.Fatal(err)
					}
					git += time.Since(start)
					b.StartTimer()
				}
				b.ReportMetric(float64(b.Elapsed())/float64(git), "x-git-status")
			})
		}
	}
}
