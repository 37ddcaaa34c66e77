package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Edit is text that replaces other text in a file.
type Edit struct {
	Path, Old, New string
	// Whole means that New replaces all of the file.
	Whole bool
}

// Written gives the text of a file after the line, if the line spells it out.
// It gets what the file had before from read.
func (l Line) Written(path string, read ReadFile) string {
	var text []string
	for _, edit := range slices.Backward(l.Edits) {
		if edit.Path != path {
			continue
		}
		if text = append(text, edit.New); edit.Whole {
			read = func(string) string { return "" }
			break
		}
	}
	slices.Reverse(text)
	return read(path) + strings.Join(text, "")
}

// redirected records the text that a statement prints into a file.
func (s *scope) redirected(stmt *syntax.Stmt) {
	for _, redirect := range stmt.Redirs {
		isOutput := redirect.Op == syntax.RdrOut || redirect.Op == syntax.RdrClob || redirect.Op == syntax.AppOut
		if !isOutput || redirect.N != nil && redirect.N.Value != "1" {
			continue
		}
		if printed, ok := s.output(stmt); ok && printed.file == "" {
			s.put(s.join(redirect.Word.Parts, unquoted), printed.text, redirect.Op != syntax.AppOut)
		}
	}
}

func (s *scope) put(name word, text string, whole bool) {
	if full := s.resolve(name); text != "" && !strings.HasPrefix(full.text, "/dev/") {
		s.Edits = append(s.Edits, Edit{Path: full.text, New: strings.TrimSuffix(text, "\n") + "\n", Whole: whole})
	}
}

// PatchEdits reads a patch in the format of Codex's apply_patch. Each hunk is
// one Edit, with its context on both sides, and in a moved file has the new path.
func PatchEdits(patch string) []Edit {
	var edits []Edit
	var edit Edit
	var before, after strings.Builder
	end := func() {
		if edit.Old, edit.New = before.String(), after.String(); edit.Path != "" && (edit.Whole || edit.Old != edit.New) {
			edits = append(edits, edit)
		}
		before.Reset()
		after.Reset()
	}
	for line := range strings.Lines(strings.ReplaceAll(patch, "\r\n", "\n")) {
		switch header, name, _ := strings.Cut(strings.TrimSpace(line), ":"); {
		case header == "*** Add File", header == "*** Delete File", header == "*** Update File", header == "*** Move to":
			end()
			edit = Edit{Path: strings.TrimSpace(name), Whole: header == "*** Add File" || header == "*** Delete File"}
		case strings.HasPrefix(line, "@@") && !edit.Whole:
			end()
		case line[0] == '+':
			after.WriteString(line[1:])
		case line[0] == '-':
			before.WriteString(line[1:])
		case (line[0] == ' ' || line[0] == '\n') && !edit.Whole:
			before.WriteString(strings.TrimPrefix(line, " "))
			after.WriteString(strings.TrimPrefix(line, " "))
		}
	}
	end()
	return edits
}
