package runner

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/internal/secrets"
	"github.com/flowgate/flowgate/internal/text"
)

// storedEntry is an Entry as the journal has it. A long artifact that the journal
// had before is not among its Read.Files, but in Patches.
type storedEntry struct {
	Entry
	Patches map[string][]piece `json:"patches,omitempty"`
	// Passed has the long lists of passing tests, which its Read then lacks.
	Passed []passedPatch `json:"passed,omitempty"`
}

// fewestPatchedBytes is the size from which a text is worth a patch.
const fewestPatchedBytes = 1 << 10

// piece is a part of a new text: some lines of the old one, then some that are new.
type piece struct {
	From  int    `json:"from,omitempty"`
	Lines int    `json:"lines,omitempty"`
	Text  string `json:"text,omitempty"`
}

// withPatches gives what to store for an entry. The records before and after it
// have the digests of what the journal last had.
func (r *recorder) withPatches(entry Entry, run storedRun, before store.Record, after *store.Record) storedEntry {
	stored := storedEntry{Entry: entry}
	for path, content := range entry.Read.Files {
		if content == nil || len(*content) < fewestPatchedBytes {
			continue
		}
		// A private key loses lines when it is masked, so that comes first.
		*content = secrets.Mask(*content)
		if old := run.Artifact(path); old != nil && text.Digest(old) == before.Seen[path] {
			put(&stored.Patches, path, makePatch(secrets.Mask(text.Decode(old)), *content))
			delete(entry.Read.Files, path)
		}
		run.SaveArtifact(path, r.files[path])
	}
	stored.patchPassed(run, before.Seen, after)
	return stored
}

func makePatch(before, after string) []piece {
	// shortLine is what a piece costs, so a shorter line is not worth a new one.
	const shortLine = 8
	old, lines := slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))
	first := make(map[string]int, len(old))
	for at, line := range slices.Backward(old) {
		first[line] = at
	}
	var patch []piece
	for at, next := 0, 0; at < len(lines); {
		// Where a line repeats, the place to go on from is the one that the last piece left.
		p := piece{From: first[lines[at]]}
		if next < len(old) && old[next] == lines[at] {
			p.From = next
		}
		for at < len(lines) && p.From+p.Lines < len(old) && old[p.From+p.Lines] == lines[at] {
			at, p.Lines = at+1, p.Lines+1
		}
		start := at
		for next = p.From + p.Lines; at < len(lines); at, next = at+1, next+1 {
			if _, known := first[lines[at]]; known && len(lines[at]) > shortLine || next < len(old) && old[next] == lines[at] {
				break
			}
		}
		p.Text = strings.Join(lines[start:at], "")
		patch = append(patch, p)
	}
	return patch
}

func applyPatch(before string, patch []piece) (after string, fits bool) {
	old := slices.Collect(strings.Lines(before))
	var built strings.Builder
	for _, p := range patch {
		if p.From < 0 || p.Lines < 0 || p.Lines > len(old)-p.From || built.Len() > 2*mostArtifactBytes {
			return "", false
		}
		built.WriteString(strings.Join(old[p.From:p.From+p.Lines], "") + p.Text)
	}
	return built.String(), true
}

// artifactTexts follows a journal from its start, and so has each artifact as of the last entry.
type artifactTexts map[string]*string

// restore gives an entry with its artifacts whole. It leaves out one whose earlier text is lost.
func (texts artifactTexts) restore(stored storedEntry) Entry {
	for path, patch := range stored.Patches {
		if before := texts[path]; before != nil {
			if after, fits := applyPatch(*before, patch); fits {
				put(&stored.Read.Files, path, &after)
			}
		}
		delete(texts, path)
	}
	for path, content := range stored.Read.Files {
		texts[path] = content
	}
	texts.restorePassed(&stored)
	return stored.Entry
}
