//go:build unix

package process

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var pipelineCases = []struct {
	line string
	code int
	out  string
}{
	// The work's failure counts, and its output still arrives.
	{"sh bad.sh | tee log", 3, "bad"},
	{"sh bad.sh 2>&1 | tee log | tail -n 5 >out; code=$?; cat out log; exit $code", 3, "bad\nbad"},
	{"sh bad.sh|/bin/cat # é | tee", 3, "bad"},
	{"sh bad.sh | head -5", 3, "bad"},
	{"echo é | sh bad.sh |\n  tee log;", 3, "bad"},
	{"cd . && A=1 sh bad.sh | tee log && echo next", 3, "bad"},
	{"sh bad.sh | tee log || echo caught", 0, "bad\ncaught"},
	{"(sh bad.sh | tee a)|tee b", 3, "bad"},
	{"{ true | cat; sh bad.sh | cat; } | cat", 3, "bad"},
	{"if true; then sh bad.sh | cat; fi", 3, "bad"},
	{"case a in a) sh bad.sh | cat;; esac", 3, "bad"},
	{"for c in 1 0 2; do sh -c \"exit $c\" | cat; echo $?; done", 0, "1\n0\n2"},
	{"sh <<E | tee log\necho here; exit 4\nE", 4, "here"},
	{"false | cat <<E\nhere\nE", 1, "here"},
	{"set -euC; true | cat; { false; echo late; } | cat; echo late", 1, ""},
	{"exit 5 | cat", 5, ""},
	{"true | cat missing 2>/dev/null", 1, ""},

	// A reader that leaves early is no failure.
	{"seq 1000000 | head -1", 0, "1"},
	{"set -e; yes | tee log | head -1", 0, "y"},
	{`sh -c 'trap "" PIPE; while echo y; do :; done; exit 1' 2>/dev/null | head -1`, 0, "y"},

	// These keep the meaning that the shell gives them.
	{"echo fine | tee log", 0, "fine"},
	{"false; echo $? | tee log", 0, "1"},
	{"code=7; last=8; true | cat; echo $code $last", 0, "7 8"},
	{"! grep TODO bad.sh | grep -v x", 0, ""},
	{"! sh bad.sh | tee log", 1, "bad"},
	{"grep x/ bad.sh | wc -l | tr -d ' '", 0, "0"},
	{"grep TODO bad.sh | head", 0, ""},
	{"echo noise | grep -v noise | tee log", 0, ""},
	{"echo bad.sh | xargs grep TODO | tee log", 0, ""},
	{`test -z "$(echo vendor | grep -v vendor)"`, 0, ""},
	{"first=$(sh bad.sh | head -1)", 0, ""},
	{"if sh bad.sh | cat; then echo yes; fi", 0, "bad\nyes"},
	{"sh bad.sh | tee log || true", 0, "bad"},
	{"echo 'false | tee log'", 0, "false | tee log"},
}

func pipelineDir(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "bad.sh"), []byte("echo bad; exit 3\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestAPipeDoesNotHideAFailure(t *testing.T) {
	for _, c := range pipelineCases {
		if got := run(t, Shell{Line: c.line, Dir: pipelineDir(t)}); got.Code != c.code || got.Tail != c.out {
			t.Errorf("%s: got %+v, want %d and %q", c.line, got, c.code, c.out)
		}
	}
}

// On macOS and in Git for Windows, sh is bash in its POSIX mode.
func TestPipesEndAlikeInBash(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("bash is not installed")
	}
	check := func(line string, code int, want string) {
		codes := filepath.Join(t.TempDir(), "it's here")
		if err := os.Mkdir(codes, 0o700); err != nil {
			t.Fatal(err)
		}
		cmd := exec.Command("bash", "--posix", "-c", unmask(line, maskedPipelines(line), codes))
		cmd.Dir, cmd.Env = pipelineDir(t), []string{"PATH=" + os.Getenv("PATH"), "TIMEFORMAT="}
		out, _ := cmd.CombinedOutput()
		if got := cmd.ProcessState.ExitCode(); got != code || strings.TrimSpace(string(out)) != want {
			t.Errorf("%s: got %d and %q, want %d and %q", line, got, out, code, want)
		}
	}
	for _, c := range pipelineCases {
		check(c.line, c.code, c.out)
	}
	check("time sh bad.sh | tee log", 3, "bad")
	check("sh bad.sh | tee log; exit ${PIPESTATUS[0]}", 3, "bad")
	check("set -o pipefail; seq 1000000 | head -1", 141, "1")
}
