package tree

import (
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/internal/filetime"
)

// file is the content of one path.
type file struct {
	// id is git's SHA-1 of the bytes on disk, before any filter; "" for no file.
	id string
	// stamp, while it stays the same, vouches for id. It may be "".
	stamp     string
	untracked bool
}

// ContentID names what a file holds now; "" if there is none.
func (s *Scan) ContentID(path string) string { return s.content(path, file{}).id }

// content reads a path, unless it still has the stamp of an earlier reading.
func (s *Scan) content(path string, earlier file) file {
	now, ok := s.read[path]
	if ok {
		return now
	}
	name := s.abs(path)
	if info, err := os.Lstat(name); err == nil && (info.Mode().IsRegular() || info.Mode()&fs.ModeSymlink != 0) {
		now = file{id: earlier.id, stamp: stampOf(info)}
		if now.stamp != earlier.stamp {
			if now.id, err = hash(name, info); err != nil {
				now.id = "unreadable:" + now.stamp
			}
			if s.racy(info) {
				now.stamp = ""
			}
		}
	}
	s.read[path] = now
	return now
}

func stampOf(info fs.FileInfo) string {
	stamp := make([]byte, 0, 40)
	stamp = append(strconv.AppendInt(stamp, info.Size(), 36), '.')
	stamp = append(strconv.AppendInt(stamp, info.ModTime().UnixNano(), 36), '.')
	return string(strconv.AppendInt(stamp, filetime.Changed(info).UnixNano(), 36))
}

// racy reports whether a file could change again within the same tick of the
// file system's clock, and so keep its stamp.
func (s *Scan) racy(info fs.FileInfo) bool {
	changed := filetime.Changed(info)
	return changed.Add(filetime.Tick(changed)).After(s.began)
}

func hash(name string, info fs.FileInfo) (string, error) {
	var content io.Reader
	size := info.Size()
	if info.Mode().IsRegular() {
		opened, err := os.Open(name)
		if err != nil {
			return "", err
		}
		defer opened.Close()
		content = opened
	} else {
		target, err := os.Readlink(name)
		if err != nil {
			return "", err
		}
		content, size = strings.NewReader(target), int64(len(target))
	}
	sum := sha1.New()
	fmt.Fprintf(sum, "blob %d\x00", size)
	if _, err := io.CopyN(sum, content, size); err != nil {
		return "", err
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}

// filtered gives the blobs that git would store for files, after line-ending
// conversion and clean filters.
func (s *Scan) filtered(paths []string) ([]string, error) {
	// Git reads these paths from the top of the working tree, quoted as in C.
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)
	var stdin strings.Builder
	for _, path := range paths {
		stdin.WriteString(`"` + escape.Replace(s.prefix+path) + "\"\n")
	}
	out, err := git(s.dir, stdin.String(), "hash-object", "--stdin-paths")
	ids := strings.Fields(out)
	if err == nil && len(ids) != len(paths) {
		err = fmt.Errorf("git hash-object gave %d ids for %d files", len(ids), len(paths))
	}
	return ids, err
}
