package setup

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/text"
)

// projectRecord is committed, so that any clone can undo what init did.
const projectRecord = ".flowgate/init.json"

// record holds what the project's files cannot tell about their own past.
type record struct {
	Version int `json:"version"`
	// Written has the checksum of each file that init wrote whole.
	Written map[string]string `json:"written,omitempty"`
	// Before describes the person's files that init changed.
	Before map[string]original `json:"before,omitempty"`
	// Folders were there, and empty.
	Folders []string `json:"empty_folders,omitempty"`
}

// original is what a file had that would otherwise be taken for init's work.
type original struct {
	// Visited is set for the settings of a host that init has set up.
	Visited bool `json:"visited,omitempty"`
	// Text is all of a blank settings file, or a config's `default` line.
	Text *string `json:"text,omitempty"`
	// Blanks are its empty objects and arrays.
	Blanks map[string]string `json:"empty,omitempty"`
	// Entries are those that init would have added to a settings file, a hook
	// going by its event, or the line that it put in a config.
	Entries []string `json:"entries,omitempty"`
}

func (p *Plan) readRecord() error {
	p.record = record{Version: 1, Written: map[string]string{}, Before: map[string]original{}}
	data, exists, err := p.Read(p.recordFile)
	if !exists {
		return err
	}
	var saved record
	if err := json.Unmarshal([]byte(text.Decode(data)), &saved); err != nil {
		return fmt.Errorf("%s:1: it is damaged; restore it from version control, or delete it", p.recordFile)
	}
	if saved.Version > p.record.Version {
		return fmt.Errorf("%s:1: a newer flowgate wrote it; upgrade this one", p.recordFile)
	}
	maps.Copy(p.record.Written, saved.Written)
	maps.Copy(p.record.Before, saved.Before)
	p.record.Folders = saved.Folders
	return nil
}

// Finish adds the record of the plan's changes to them. It comes last.
func (p *Plan) Finish() error {
	const what = "what `init --remove` undoes"
	maps.DeleteFunc(p.record.Before, func(_ string, o original) bool {
		return !o.Visited && o.Text == nil && len(o.Blanks)+len(o.Entries) == 0
	})
	if len(p.record.Written)+len(p.record.Before) == 0 {
		p.Delete(p.recordFile, what)
		return nil
	}
	data, err := json.MarshalIndent(p.record, "", "  ")
	if err != nil {
		return err
	}
	if old, _, _ := p.Read(p.recordFile); text.Decode(old) == string(data)+"\n" {
		return nil
	}
	return p.Write(p.recordFile, append(data, '\n'), what)
}

// checksum ignores line endings, which git may change on checkout.
func checksum(content []byte) string {
	sum := sha256.Sum256([]byte(text.Decode(content)))
	return hex.EncodeToString(sum[:8])
}

func (p *Plan) isUnedited(name string, content []byte) bool {
	return p.record.Written[name] == checksum(content)
}

// writtenUnder skips paths that lead elsewhere: the record comes with a clone.
func (r record) writtenUnder(prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.Written)), func(name string) bool {
		return !strings.HasPrefix(name, prefix) || !filepath.IsLocal(strings.TrimPrefix(name, prefix)+"x")
	})
}
