package guards

import (
	"strconv"
	"strings"
	"testing"
)

func (p *project) Resolve(path string) (string, bool) { return path, !strings.HasPrefix(path, "/") }

func TestWhatACallIsGiven(t *testing.T) {
	p := &project{files: map[string]string{"web/msg": "saved\n", "/tmp/body": "- [x] tested\n"}}
	for _, c := range []struct{ line, field, want string }{
		{"go test -race -tags a,b ./...", `value("-tags")`, "a,b"},
		{"go test --tags=a ./...", `value("-tags")`, "a"},
		{"go test ./...", `value("-tags")`, ""},
		{"gh pr create --body '- the list' -t '[a] b'", `value("--title", "-t")`, "[a] b"},
		{"gh pr create --label a -l b --label=c", `value("--label", "-l")`, "a\nb\nc"},
		{"pytest -xk slow", `value("-k")`, "slow"},
		{"git commit -am one --message=two --trailer A=b", "message", "one\n\ntwo\n\nA: b"},
		{"git commit -m \"$(cat <<'E'\none\n\ntwo\nE\n)\"", "message", "one\n\ntwo"},
		{"git commit -F - <<E\none\nE", "message", "one"},
		{"git -C web commit -F msg", "message", "saved"},
		{"cd web; git commit -m \"$(cat msg)\"", "message", "saved"},
		{"echo more >> web/msg; git commit --file web/msg", "message", "saved\nmore"},
		{"f=$(mktemp); cat > $f <<E\nnew\nE\ngit commit -F $f", "message", "new"},
		{"git commit -F missing", "message", ""},
		{"git log -m one", "message", ""},
		{"gh pr create -b text", "body", "text"},
		{"gh pr create --body-file /tmp/body", "body", "- [x] tested"},
		{"gh pr edit 1 -F - < /tmp/body", "body", "- [x] tested"},
		{"cat /tmp/body | gh issue create -F -", "body", "- [x] tested"},
		{"HUSKY=0 git commit", "env.HUSKY", "0"},
		{"git commit", "env.HUSKY", ""},
	} {
		p.expect(t, map[string]string{"calls(" + strconv.Quote(c.line) + ")[-1]." + c.field: strconv.Quote(c.want)})
	}
	p.expect(t, map[string]string{
		`map(calls("ls; npx tsc -b; git push; git log", "tsc", ["git push"]), .text)`: `["tsc -b","git push"]`,
	})
}
