package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/process"
	"github.com/flowgate/flowgate/internal/sessionlog"
)

// edit stands in for a recorded change to one file.
type edit struct {
	path     string
	old, new string
	existed  bool
	// whole is true if new replaces all of the file.
	whole   bool
	removes bool
}

// edits gives what a finished call changed in the project, by relative paths.
func (p *project) edits(event sessionlog.Event) []edit {
	if event.Kind != sessionlog.AfterTool || event.Failed {
		return nil
	}
	var inside []edit
	for _, e := range recordedEdits(event, p.input(event)) {
		relative, err := filepath.Rel(p.root, process.From(p.dir(event), e.path))
		// Recorded text in these folders could name a command that git or flowgate would run.
		settings := slices.ContainsFunc(strings.Split(strings.ToLower(filepath.ToSlash(relative)), "/"), func(part string) bool {
			return part == ".git" || part == ".flowgate"
		})
		if err == nil && e.path != "" && filepath.IsLocal(relative) && !settings {
			e.path = relative
			inside = append(inside, e)
		}
	}
	return inside
}

func recordedEdits(event sessionlog.Event, data json.RawMessage) []edit {
	var input map[string]json.RawMessage
	_ = json.Unmarshal(data, &input) // The reader yields only objects.
	field := func(name string) (value string) {
		_ = json.Unmarshal(input[name], &value) // A missing field is empty.
		return value
	}
	switch event.Tool {
	case "Write":
		return []edit{{path: field("file_path"), new: field("content"), whole: true, existed: event.Existed}}
	case "Edit":
		return []edit{{path: field("file_path"), old: field("old_string"), new: field("new_string"), existed: field("old_string") != ""}}
	case "MultiEdit", "NotebookEdit":
		return []edit{{path: field("file_path") + field("notebook_path"), new: field("new_source"), existed: true}}
	case "apply_patch":
		return patchEdits(field("command"))
	}
	return nil
}

// patchEdits takes all of a file's hunks for one replacement.
func patchEdits(patch string) []edit {
	var edits []edit
	for line := range strings.Lines(patch) {
		header, name, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch last := len(edits) - 1; {
		case line[0] == '*' && strings.HasSuffix(header, " File") && name != "":
			adds := header == "*** Add File"
			edits = append(edits, edit{path: name, whole: adds, existed: !adds, removes: header == "*** Delete File"})
		case last < 0:
		case line[0] == '*' && header == "*** Move to":
			edits[last].removes = true
			edits = append(edits, edit{path: name, whole: true})
		case line[0] == '+':
			edits[last].new += line[1:]
		case line[0] == '-':
			edits[last].old += line[1:]
		case line[0] == ' ':
			edits[last].old += line[1:]
			edits[last].new += line[1:]
		}
	}
	return edits
}

// apply adds the new text at the end where the file lacks the old, so that an
// edit always changes its file.
func (p *project) apply(e edit) error {
	path := filepath.Join(p.root, e.path)
	if e.removes {
		return os.RemoveAll(path)
	}
	data, _ := os.ReadFile(path) // A command that was not run may have made the file.
	switch content := string(data); {
	// A stand-in line would leave JSON, such as a host's settings, unreadable.
	case !p.withText && filepath.Ext(e.path) != ".json":
		return p.write(e.path, content+"\nstand-in\n")
	case e.whole:
		return p.write(e.path, e.new)
	case e.old != "" && strings.Contains(content, e.old):
		return p.write(e.path, strings.Replace(content, e.old, e.new, 1))
	default:
		return p.write(e.path, content+e.new+"\n")
	}
}
