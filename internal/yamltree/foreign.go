package yamltree

import (
	"strings"

	"github.com/flowgate/flowgate/internal/diag"
)

// ParseForeign reads YAML that is not one of flowgate's own files, such as
// evidence or another tool's settings. The source has no CRLF. It returns nil
// for an empty text, and the first problem if there is any.
func ParseForeign(source string) (*Node, *diag.Diagnostic) {
	f := &file{dialect: foreignFiles(), lines: strings.Split(source, "\n"), report: &diag.Report{}}
	var root *Node
	if body, failure := f.parse(source); failure != nil {
		if at := f.locate(failure.token); failure.final || !f.reportSpace(f.lines, at.Line) {
			f.report.Errorf(at, "%s", failure.message).Hint = failure.hint
		}
	} else if body != nil {
		root = f.tree(body)
	}
	if problems := f.report.Diagnostics(); len(problems) > 0 {
		return nil, &problems[0]
	}
	return root, nil
}
