package workspace

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

func TestResolve(t *testing.T) {
	p := newProject(t, "mkdir -p src/deep; touch src/deep/f; "+inGit+`ln -s src/deep deep; ln -s $OUT away; ln -s src/new dangling; ln -s loop loop
		ln -s "$PWD" $OUT/alias; git worktree add -q .claude/worktrees/w; git worktree add -q $OUT/far`)
	p.Dir = filepath.Join(p.Root, "src")
	cases := map[string]string{
		"x.go": "src/x.go", "..": ".", "../none/../a": "a", "../deep/../y": "src/y", "../deep/new/f": "src/deep/new/f",
		"../dangling": "src/new", "../loop": "loop", "$OUT/alias/a": "a", "$OUT/far/src/x": "src/x",
		"../.claude/worktrees/w/src/x": "src/x", "../away/x": "", "../..": "", p.Root + "x/a": "",
	}
	for _, root := range []string{p.Root, p.out + "/alias", p.out + "/far"} {
		p.Root = root
		for path, want := range cases {
			if got, inside := p.step().Resolve(p.expand(path)); inside != (want != "") || inside && got != want {
				t.Errorf("in %s, Resolve(%q) = %q, %v; want %q", root, path, got, inside, want)
			}
		}
	}
}

func TestCheckouts(t *testing.T) {
	p := newProject(t, "mkdir -p app/src; touch app/src/f; "+inGit+"git worktree add -q $OUT/w; mkdir $OUT/other; cd $OUT/other; "+inGit+"git worktree add -q $OUT/foreign")
	home := filepath.Join(p.Home, "app")
	p.equal(p.out+"/w/app", Checkout(home, p.out+"/w/app/src"))
	p.equal(home, Checkout(home, home+"/src"))
	p.equal(home, Checkout(home, p.out+"/foreign"))
	main, linked := MainCheckout(p.out + "/w/app")
	p.equal([]any{home, true}, []any{main, linked})
	_, linked = MainCheckout(home)
	p.equal(false, linked)
}

func TestGlob(t *testing.T) {
	p := newProject(t, "mkdir -p d/e 'app/[id]'; touch x.md d/y.md d/e/z.md 'app/[id]/p.ts' '[a].md' $OUT/o.md .flowgate/state/s.md; "+inGit+
		"git worktree add -q w; ln -s d link; ln -s x.md l.txt; ln -s nowhere n.txt; touch .git/g.md")
	for pattern, want := range map[string]string{
		"*.md": "[a].md x.md", "**/*.md": "[a].md d/e/z.md d/y.md x.md", "d": "d/e/z.md d/y.md", "./d/*/": "d/e/z.md d/y.md", "d/*": "d/y.md",
		"[a].md": "[a].md", "app/[id]/**": "app/[id]/p.ts", "{d/e,none}/*.md": "d/e/z.md", "link/*.md": "link/y.md", "*.txt": "l.txt",
		"$OUT/*.md": "$OUT/o.md", "none/*": "", "x.md/*": "", ".git/*.md": "", ".flowgate/state/s.md": "", "": "",
	} {
		got, err := p.step().Glob(p.expand(pattern))
		if err != nil || strings.Join(got, " ") != p.expand(want) {
			t.Errorf("Glob(%q) = %q, %v; want %q", pattern, got, err, want)
		}
	}
}

func TestReadFileRefusesWhatWouldHang(t *testing.T) {
	p := newProject(t, "mkfifo pipe; mkdir d; echo a > a; dd if=/dev/null of=huge bs=1048576 seek=33")
	for name, phrase := range map[string]string{"pipe": "not a regular file", "d": "is a folder", "huge": "limit of 32 MB"} {
		_, err := p.step().ReadFile(name)
		p.wantError(err, phrase)
	}
	for _, name := range []string{"none", "a/b"} {
		_, err := p.step().ReadFile(name)
		p.equal(true, errors.Is(err, fs.ErrNotExist))
	}
}

func TestStatOfAMissingFileGivesItsFolder(t *testing.T) {
	p := newProject(t, "mkdir d; touch -t 200106150000 d")
	info := p.step().Stat("d/gone/f")
	p.equal([]any{false, 2001}, []any{info.Exists, info.Modified.Year()})
}

func TestWriteFile(t *testing.T) {
	p := newProject(t, inGit+"chmod 750 a; ln -s a link; ln -s $OUT away; ln -s $OUT/f dangling; ln -s .git g")
	w := p.step()
	p.ok(w.WriteFile("link", []byte("new")))
	p.ok(w.WriteFile("d/e/f", []byte("deep")))
	p.equal("newdeep-rwxr-x---", p.sh("test -L link; cat a d/e/f; ls -l a | cut -c-10"))
	for name, phrase := range map[string]string{
		"../" + filepath.Base(p.out) + "/f": "out of the project", "$OUT/f": "out of the project", "away/f": "out of the project", "dangling": "out of the project",
		".git/f": "into .git", "g/f": "into .git", "d/../.flowgate/state/f": "into .flowgate/state", "d": "is a folder",
	} {
		p.wantError(w.WriteFile(p.expand(name), nil), phrase)
	}
	p.equal("", p.sh("ls -A $OUT"))
}
