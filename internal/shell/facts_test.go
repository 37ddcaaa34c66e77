package shell

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func onDisk(path string) File {
	return File{Exists: path == "dir" || path == "Makefile", IsDir: path == "dir"}
}

func lastCall(line string) Call {
	calls := Parse(line, onDisk).Calls
	return calls[len(calls)-1]
}

func TestLaunchersAreSeenThrough(t *testing.T) {
	for _, line := range []string{
		"npx tsc -b", "npx -y -p typescript tsc -b", "npx tsc@5 -b", "npx -c 'tsc -b'", "bunx tsc -b", "bun x tsc -b", "npm exec -- tsc -b",
		"npm exec tsc -- -b", "pnpm --filter web exec tsc -b", "pnpm dlx @scope/tsc@latest -b", "pnpm -c exec 'tsc -b'", "yarn dlx tsc -b",
		"python3.12 -u -W error -m tsc -b", "python -Imtsc -b", "uv --directory a run --with x tsc -b", "uv tool run tsc==1 -b", "uvx --from x tsc -b",
		"poetry run tsc -b", "conda run -n e tsc -b", "bundle exec tsc -b", "rtk tsc -b", "rtk proxy tsc -b", "mise exec node@22 -- tsc -b",
		"cross-env A=1 tsc -b", "rtk uv run python -m tsc -b", "go tool tsc -b",
	} {
		calls := Parse(line, nil).Calls
		first, last := calls[0], calls[len(calls)-1]
		if !last.Matches("tsc -b") || !first.Launches || !first.Matches(first.Program()) || !last.Within(first.Program()) {
			t.Errorf("%q: got %v", line, calls)
		}
	}
	for _, line := range []string{"npm run tsc", "npm install tsc", "python x.py -m tsc", "python -c 'a' -m tsc", "uv add tsc", "npx", "mise use tsc"} {
		if calls := Parse(line, nil).Calls; len(calls) != 1 || calls[0].Launches {
			t.Errorf("%q launches nothing, but gave %v", line, calls)
		}
	}
	if calls := Parse("npx true; ls", nil).Calls; calls[0].Launches || calls[2].Within("npx") {
		t.Errorf("got %v", calls)
	}
}

func TestACommentEndsAtItsLine(t *testing.T) {
	for line, runs := range map[string]bool{
		"echo a # c\\\ngit push":                      true,
		"echo a # c\\\r\ngit push":                    true,
		"echo a # c\\\necho b # d\\\ngit push":        true,
		"# c\\\ngit push":                             true,
		"x=$(echo a # c\\\ngit push\n)":               true,
		"if echo a # c\\\nthen git push; fi":          true,
		"echo '# c' \\\ngit push":                     false,
		"echo a#c \\\ngit push":                       false,
		"echo a # c\\\ncat <<E\n# d\\\ngit push\nE\n": false,
	} {
		if slices.ContainsFunc(Parse(line, nil).Calls, func(call Call) bool { return call.Matches("git push") }) != runs {
			t.Errorf("%q: want %v", line, runs)
		}
	}
}

func TestReads(t *testing.T) {
	for line, want := range map[string]string{
		"cat -n a b - | head -n 5; tail -c 9 c; head -20 d":              "a b c d",
		"sed -n 1,5p a; sed -e p b; sed -i s/x/y/ c; awk -F: '{}' v=1 d": "a b d",
		"wc -l < a; source b c; . ./d; bat -r 1:5 e; less f":             "a b d e f",
		"grep -A 3 x a dir; grep -rn y .; rg -g '*.go' -e z b; rg w":     "a b",
		"cp a b; cp -r dir c; cp -t dir d; jq --arg k v .x e":            "a d e",
		"cd dir && echo $(cat .env) && cat $X /dev/null ~/y":             "dir/.env ~/y",
		"ls a; wc b; echo cat c; cat <<E\nd\nE\nrtk read e":              "e",
	} {
		if got := strings.Join(Parse(line, onDisk).Reads, " "); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestLaterCallsAreOnTheNewBranch(t *testing.T) {
	const same = "the same"
	for line, want := range map[string]string{
		"git checkout -b x main && git commit":                 "x",
		"(git switch -c x); cd dir; git commit":                "x",
		"git switch x && git checkout main && git commit":      "main",
		"git checkout -t origin/fix/a && git commit":           "fix/a",
		"git checkout release/1.x; git commit":                 "release/1.x",
		"git branch -m x; git commit":                          "x",
		"git checkout HEAD~1; git commit":                      "",
		"git checkout -; git commit":                           PreviousBranch,
		"git checkout -b x":                                    same,
		"git branch x; git commit":                             same,
		"git checkout Makefile; git checkout a.go; git commit": same,
		"git checkout x -- a; git checkout -- x; git commit":   same,
		"git -C ../other checkout -b x; git commit":            same,
	} {
		got := same
		if call := lastCall(line); call.Switched {
			got = call.Branch
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestEnv(t *testing.T) {
	for line, want := range map[string]string{
		"A=1 B='x y' git commit":            "map[A:1 B:x y]",
		"A=1 env B=2 bash -c 'git commit'":  "map[A:1 B:2]",
		"B=2; export A=1 B; git commit":     "map[A:1 B:2]",
		"A=1 ls; env B=1 ls; C=1; git push": "map[]",
		"(export A=1); git commit":          "map[]",
	} {
		if got := fmt.Sprint(lastCall(line).Env); got != want {
			t.Errorf("%q: got %s, want %s", line, got, want)
		}
	}
}

func TestPatchEdits(t *testing.T) {
	patch := "*** Begin Patch\n*** Update File: a\n*** Move to: b\n@@ f\n same\n-old\n+new\n@@\n+more\n*** Add File: c\n+*** Add File: no\n*** Delete File: d\n*** End Patch\n"
	want := []Edit{{"b", "same\nold\n", "same\nnew\n", false}, {"b", "", "more\n", false}, {"c", "", "*** Add File: no\n", true}, {"d", "", "", true}}
	if got := PatchEdits(patch); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestEditsOfALine(t *testing.T) {
	got := Parse("cat > a <<'E'\nx\nE\necho y >> b; printf '%s\\n' p q | tee c; ls > d; echo z 2> e; cat f > g", nil).Edits
	if want := []Edit{{"a", "", "x\n", true}, {"b", "", "y\n", false}, {"c", "", "p\nq\n", true}}; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}
