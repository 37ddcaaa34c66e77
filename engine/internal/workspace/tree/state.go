package tree

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
)

// State is a folder's content at one moment: a commit, and what differed from
// it. The zero State is an empty folder.
type State struct {
	head   string
	files  map[string]file
	nested map[string]State
}

// AtCommit is the State of a clean checkout.
func AtCommit(head string) State { return State{head: head} }

// Head is the commit that was checked out, or "" if there was none.
func (s State) Head() string { return s.head }

// Clean reports whether the State is no more than its commit.
func (s State) Clean() bool { return len(s.files) == 0 && len(s.nested) == 0 }

// Committed is the State that the folder would have with nothing uncommitted.
// An inner repository that is no submodule commits its files for itself.
func (s *Scan) Committed() State {
	state := State{head: s.head, nested: map[string]State{}}
	for dir, inner := range s.nested {
		if _, isSubmodule := s.listed[dir]; !isSubmodule && inner.head != "" {
			state.nested[dir] = inner.Committed()
		}
	}
	return state
}

// Recorded gives the id of a file that differed from the State's commit. The id
// is "" for one that had been deleted.
func (s State) Recorded(path string) (id string, differed bool) {
	for dir, inner := range s.nested {
		if below, ok := strings.CutPrefix(path, dir+"/"); ok {
			return inner.Recorded(below)
		}
	}
	content, differed := s.files[path]
	return content.id, differed
}

// Paths lists the files that differed from the State's commit, in no order.
func (s State) Paths() []string {
	paths := slices.Collect(maps.Keys(s.files))
	for dir, inner := range s.nested {
		for _, path := range inner.Paths() {
			paths = append(paths, dir+"/"+path)
		}
	}
	return paths
}

// Record reads all that is needed to compare with this moment later. Files
// that still have the stamp that they had in earlier are not read again.
func (s *Scan) Record(earlier State) State {
	state := State{head: s.head, files: make(map[string]file, len(s.listed)), nested: map[string]State{}}
	for path, entry := range s.listed {
		if s.nested[path] == nil {
			content := s.content(path, earlier.files[path])
			content.untracked = entry.untracked
			state.files[path] = content
		}
	}
	for dir, inner := range s.nested {
		state.nested[dir] = inner.Record(earlier.nested[dir])
	}
	return state
}

// Costly reports whether Record has enough to read for an earlier State to be
// worth keeping and loading.
func (s *Scan) Costly() bool {
	const manyFiles, manyBytes = 64, 1 << 20
	if len(s.listed) > manyFiles {
		return true
	}
	var size int64
	for path := range s.listed {
		if info, err := os.Lstat(s.abs(path)); err == nil {
			size += info.Size()
		}
	}
	return size > manyBytes || slices.ContainsFunc(slices.Collect(maps.Values(s.nested)), (*Scan).Costly)
}

// The stored form is NUL-terminated fields, as no other byte is barred from a
// file's name, and reading it must be quick for a whole project.
const formatHeader = "flowgate snapshot 1\n"

// Encode gives the stored form.
func (s State) Encode() []byte { return s.appendTo([]byte(formatHeader), true) }

// Digest names the State by its content alone.
func (s State) Digest() string {
	sum := sha256.Sum256(s.appendTo(nil, false))
	return hex.EncodeToString(sum[:12])
}

func (s State) appendTo(data []byte, stamps bool) []byte {
	put := func(fields ...string) {
		for _, field := range fields {
			data = append(append(data, field...), 0)
		}
	}
	put(s.head, strconv.Itoa(len(s.files)), strconv.Itoa(len(s.nested)))
	for _, path := range slices.Sorted(maps.Keys(s.files)) {
		content := s.files[path]
		if !stamps {
			content.stamp = ""
		}
		put(path, content.id, content.stamp, strconv.FormatBool(content.untracked))
	}
	for _, dir := range slices.Sorted(maps.Keys(s.nested)) {
		put(dir)
		data = s.nested[dir].appendTo(data, stamps)
	}
	return data
}

// Decode reads the stored form.
func Decode(data []byte) (State, error) {
	rest, ok := strings.CutPrefix(string(data), formatHeader)
	if !ok {
		return State{}, fmt.Errorf("it does not begin with %q: it is damaged, or from another version of flowgate", strings.TrimSpace(formatHeader))
	}
	d := decoder{rest: rest}
	state := d.state()
	if d.damaged || d.rest != "" {
		return State{}, errors.New("it is damaged")
	}
	return state, nil
}

type decoder struct {
	rest    string
	damaged bool
}

func (d *decoder) field() string {
	field, rest, ok := strings.Cut(d.rest, "\x00")
	d.rest, d.damaged = rest, d.damaged || !ok
	return field
}

func (d *decoder) count() int {
	n, err := strconv.Atoi(d.field())
	if d.damaged = d.damaged || err != nil || n < 0 || n > len(d.rest); d.damaged {
		return 0
	}
	return n
}

func (d *decoder) state() State {
	head, files, nested := d.field(), d.count(), d.count()
	d.damaged = d.damaged || !IsObjectID(head) && head != ""
	state := State{head: head, files: make(map[string]file, files), nested: map[string]State{}}
	for ; files > 0 && !d.damaged; files-- {
		path := d.field()
		state.files[path] = file{id: d.field(), stamp: d.field(), untracked: d.field() == "true"}
	}
	for ; nested > 0 && !d.damaged; nested-- {
		dir := d.field()
		state.nested[dir] = d.state()
	}
	return state
}

// IsObjectID reports whether text has the form of a commit's id or a Digest.
func IsObjectID(text string) bool { return text != "" && strings.Trim(text, "0123456789abcdef") == "" }
