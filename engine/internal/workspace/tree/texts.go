package tree

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"strconv"
	"strings"
)

// ShowAll is Show for many files, with one process for most of them. A file
// that the commit lacks has no entry.
func (s *Scan) ShowAll(at State, paths []string) (map[string][]byte, error) {
	texts := map[string][]byte{}
	var plain []string
	for _, path := range paths {
		if !s.inNested(path) && !hasLineBreak(path) {
			plain = append(plain, path)
		} else if text, err := s.Show(at, path); err == nil {
			texts[path] = text
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	if at.head == "" {
		return texts, nil
	}
	found, err := s.readObjects(nil, at.head, plain)
	maps.Copy(texts, found)
	return texts, err
}

func hasLineBreak(path string) bool { return strings.ContainsAny(path, "\r\n") }

// readObjects reads files from a commit, or from ":0", the index.
func (s *Scan) readObjects(env []string, source string, plain []string) (map[string][]byte, error) {
	texts := map[string][]byte{}
	if len(plain) == 0 {
		return texts, nil
	}
	var asked strings.Builder
	for _, path := range plain {
		asked.WriteString(source + ":" + s.prefix + path + "\n")
	}
	out, err := gitWith(env, s.dir, asked.String(), "cat-file", "--batch=%(objecttype) %(objectsize)")
	if err != nil {
		return nil, err
	}
	for _, path := range plain {
		var header string
		header, out, _ = strings.Cut(out, "\n")
		kind, digits, _ := strings.Cut(header, " ")
		size, err := strconv.Atoi(digits)
		switch {
		case strings.HasSuffix(header, " missing"), strings.HasSuffix(header, " submodule"):
			continue
		case err != nil || size >= len(out):
			return nil, fmt.Errorf("git cat-file printed a record of an unknown form: %q", header)
		case kind == "blob":
			texts[path] = []byte(out[:size])
		}
		out = out[size+1:]
	}
	return texts, nil
}
