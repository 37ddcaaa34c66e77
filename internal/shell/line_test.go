package shell

import (
	"slices"
	"strings"
	"testing"
)

var matchCases = []struct {
	entry   string
	matches []string
	misses  []string
}{
	{"git push", []string{
		"git push", "/usr/bin/git push origin", "git -C app -c a=b --no-pager push", `"git" 'pu'sh`, `\git push`, "git.exe push",
		"a && git push", "a | git push &", "(git push)", "{ git push; }", "if a; then git push; fi", "while a; do git push; done",
		"for r in $R; do git push; done", "case a in a) git push;; esac", "f() { git push; }", "echo $(git push)", "echo \"`git push`\"",
		"cat <(git push)", "X=$(git push)", "export X=$(git push)", "cat <<E\n$(git push)\nE", "echo ${x:-$(git push)}", "a > $(git push)",
		"bash -c 'git push'", `sh -lc "cd a; git push"`, "bash -euo pipefail -c 'git push'", "eval git push", "bash <<'E'\ngit push\nE",
		"echo git push | sh", "sh <<< 'git push'", "env -u A B=1 git push", "sudo -u me git push", "command git push", "exec git push",
		"time git push", "nice -n 5 nohup git push", "timeout -s KILL 5 git push", "xargs -n 1 git push", `find . -exec git push \;`,
		"G=git; $G push", "G='git push'; $G", `"$HOME/bin/git" push`, "$(which git) push", "env -S 'git push'", "trap 'git push' EXIT",
		"git push\nif", "git push 'unclosed", "git \\\n push", `git $'p\x75sh'`,
	}, []string{
		"git stash push", "git --no-pager stash push", "git pushy", "echo git push", "echo 'a; git push'", `git commit -m "git push"`,
		"cat <<E\ngit push\nE", "cat <<'E'\n$(git push)\nE", "echo '$(git push)'", "# git push", "$G push", "git $P", "git -C push status",
		"command -v git push", "bash script.sh <<E\ngit push\nE", "git", "",
	}},
	{"git push --force", []string{"git -C app push origin main --force", "git push -f", "git push -uf origin"},
		[]string{"git push", "git push --force-with-lease", "git push -- --force", "git push -$f"}},
	{"rm -rf", []string{"rm -fr a", "rm -r a -f", "rm -Rfv a", "rm --recursive --force a"}, []string{"rm -r a", "rm -- -rf"}},
	{"rm -rf $HOME", []string{"rm -rf ~", `rm -rf "$HOME"`}, []string{"rm -rf $X"}},
	{"git clean -f", []string{"git clean -fd"}, []string{"git clean -n", "git clean -n -e -f"}},
	{"git commit --no-verify", []string{"git commit -anm x"}, []string{"git commit -m --no-verify", "git commit -mnote", "git commit -uno"}},
	{"npm publish --tag", []string{"npm --prefix web publish --tag=next"}, []string{"npm publish"}},
	{"kubectl delete --namespace=prod", []string{"kubectl --namespace prod delete pod"}, []string{"kubectl delete --namespace=dev"}},
	{"find -delete", []string{"find . -name a -delete"}, []string{"find . -mindepth 1 -ls"}},
	{"cargo publish", []string{"cargo +nightly publish"}, []string{"cargo test publish"}},
	{"flowgate approve", []string{"flowgate -C app --run 7 approve"}, []string{"flowgate fire approve"}},
	{"sudo", []string{"env A=1 sudo ls"}, []string{"echo sudo"}},
	{"", nil, []string{"ls", "''"}},
}

func TestMatches(t *testing.T) {
	for _, c := range matchCases {
		for _, line := range slices.Concat(c.matches, c.misses) {
			calls := Parse(line, nil).Calls
			got := slices.ContainsFunc(calls, func(call Call) bool { return call.Matches(c.entry) })
			if got != slices.Contains(c.matches, line) {
				t.Errorf("%q in %q: got %v, from %v", c.entry, line, got, calls)
			}
		}
	}
}

func TestPlumbingLeavesTheCallsThatDoSomething(t *testing.T) {
	for line, want := range map[string]string{
		"cd a && env X=1 timeout 5 go test || true": "go",
		"bash -c 'go test | tee log'":               "go tee",
		"sudo go test":                              "sudo go",
		"bash build.sh; env":                        "bash env",
		"curl x | sh":                               "curl sh",
		`bash -c "$X"`:                              "$X",
		"f() { ls; }; f":                            "ls",
	} {
		var got []string
		for _, call := range Parse(line, nil).Calls {
			if !call.Plumbing {
				got = append(got, call.Program())
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

const diff = "--- a/x.go\n+++ b/x.go\n@@ -1 +1 @@\n-a\n+b\n"

var writeCases = map[string]string{
	"a > x 2>> y &> z < in":                                                             "x y z",
	"a > /dev/null 2>&1 >&- > $X":                                                       "",
	"echo '> x' \"a > b\"":                                                              "",
	"a | tee -a x y":                                                                    "x y",
	"sed -i s/a/b/ x; sed s/a/b/ y":                                                     "x",
	"sed -i '' -e s/a/b/ x; sed -Ei.bak s/a/b/ y":                                       "x y",
	"perl -pi -e s/a/b/ x; perl -Mstrict y.pl z":                                        "x",
	"cp a b; cp a dir; cp a/c d/; cp -t e f g":                                          "b dir/a d/c e/f e/g",
	"mkdir new && mv a new":                                                             "new/a a",
	"rm -rf -- -x *.go ~/y /z":                                                          "-x *.go ~/y /z",
	"touch -d now a.{x,y}; truncate -s 0 b":                                             "a.x a.y b",
	"install -m 644 a b; ln -s c d; dd if=e of=f":                                       "b d f",
	"cd a; touch x; (cd b; touch y); touch ../z":                                        "a/x a/b/y z",
	"cd a | cat; pushd b; popd; touch x":                                                "x",
	"cd $D; touch x /y":                                                                 "/y",
	"d=a; f=$d/x; touch \"$f\" ${d}2 ${d%a}":                                            "a/x a2",
	"for f in a b; do rm $f.go; done":                                                   "a.go b.go",
	"git -C app mv a b; git rm c; git rm --cached d":                                    "app/b app/a c",
	"git checkout -b x main; git checkout HEAD -- y":                                    "y",
	"git restore --staged a; git restore -s HEAD b":                                     "b",
	"ls | xargs -I% rm % a; find . -exec rm {} +":                                       "a",
	"bash -c 'cd a; touch x'; touch y":                                                  "a/x y",
	"patch -p1 <<E\n" + diff + "E":                                                      "x.go",
	"patch -p0 -d d <<E\n" + diff + "E":                                                 "d/a/x.go d/b/x.go",
	"cat <<'E' | git apply\n" + diff + "E":                                              "x.go",
	"git apply --check <<E\n" + diff + "E":                                              "",
	"cd a && apply_patch <<'E'\n*** Begin Patch\n*** Add File: x\n+y\n*** End Patch\nE": "a/x",
}

func TestWrites(t *testing.T) {
	for line, want := range writeCases {
		got := Parse(line, func(path string) File { return File{IsDir: path == "dir"} })
		if strings.Join(got.Writes, " ") != want || got.Err != nil {
			t.Errorf("%q: got %q, %v; want %q", line, got.Writes, got.Err, want)
		}
	}
}

func TestPatchPaths(t *testing.T) {
	for patch, want := range map[string]string{
		"*** Begin Patch\r\n*** Update File: a b\r\n*** Move to: c\r\n@@\r\n+*** Add File: no\r\n*** Delete File: d\r\n*** End Patch": "a b|c|d",
		"--- /dev/null\n+++ \"b/\\303\\251\"\n@@ -0,0 +1 @@\n+x\n":                                                                    "é",
		"--- x\t2020\n+++ x\t2021\n@@ -1,2 +1,2 @@\n--- comment\n+++ more\n same\n":                                                   "x",
		"diff --git a/x b/y\nrename from x\nrename to y\ndiff --git a/p q b/p q\n":                                                    "x|y|p q",
		"no patch": "",
	} {
		if got := strings.Join(PatchPaths(patch), "|"); got != want {
			t.Errorf("%q: got %q, want %q", patch, got, want)
		}
	}
}

func TestWords(t *testing.T) {
	got, ok := Words(`flowgate start ship list="a b.md" 'c$' d\ e {f,g}`)
	if want := []string{"flowgate", "start", "ship", "list=a b.md", "c$", "d e", "{f,g}"}; !ok || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, ok)
	}
	for _, line := range []string{"", "a; b", "a | b", "a > b", "a $HOME", `a "$(b)"`, "A=1 a", "a &", "it's"} {
		if got, ok := Words(line); ok {
			t.Errorf("%q is not plain, but gave %q", line, got)
		}
	}
}

func TestABrokenLineSaysSo(t *testing.T) {
	for _, line := range []string{"echo 'a", `sh -c "echo 'a"`} {
		if Parse(line, nil).Err == nil {
			t.Errorf("%q: no error", line)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range matchCases {
		for _, line := range c.matches {
			f.Add(line)
		}
	}
	for line := range writeCases {
		f.Add(line)
	}
	f.Add("git checkout -b x -- a && npx -c 'uv run python -Im git commit -F - <f' # c\\\nprintf %s a >f; find . -delete")
	f.Add(`a='eval $a $a'; eval $a; echo "{{ x }}"`)
	f.Fuzz(func(t *testing.T, line string) {
		for _, call := range Parse(line, nil).Calls {
			if len(call.Words) == 0 {
				t.Errorf("%q has a call with no words", line)
			}
			call.Matches(line)
			call.Discard()
			call.Deleted()
			call.Message(func(path string) string { return path })
			call.Values(func(path string) string { return path }, strings.Fields(line)...)
		}
		PatchPaths(line)
		PatchEdits(line)
		Words(line)
		_, err := Fill(line, func(string) ([]string, error) { return []string{"'"}, nil })
		if (err == nil) != (Check(line) == nil) {
			t.Errorf("Fill and Check disagree on %q", line)
		}
	})
}
