package ledger

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/flowgate/flowgate/internal/filetime"
)

// Version is one content of a file.
type Version struct {
	// ID is "" for no file.
	ID string
	// Changed is when it came about. For a file that is gone, that is when its
	// nearest folder last changed.
	Changed     int64
	Uncommitted bool
}

// These stand for an ID where a path holds a folder, and where the file was not read.
const (
	folderID  = "/"
	UnknownID = "?"
)

// File is a Version with a hash of each line, by which a call's own lines are
// told from other people's in the same file.
type File struct {
	Version
	lines lineHashes
}

// HasLines is false for a file that is missing, binary or too large to read.
func (f File) HasLines() bool { return f.lines != "" }

// mostReadBytes bounds what one tool call has to read. A larger file is known by its size and date.
const mostReadBytes = 1 << 20

// Read describes the file at an absolute path.
func Read(name string) File {
	info, err := os.Lstat(name)
	file := File{Version: Version{Changed: ChangeTime(name)}}
	if err != nil {
		return file
	}
	file.ID = fmt.Sprintf("%d.%d", info.Size(), info.ModTime().UnixNano())
	switch {
	case info.IsDir():
		file.ID = folderID
	case info.Mode()&fs.ModeSymlink != 0:
		target, _ := os.Readlink(name)
		file.ID = "->" + target
	case info.Mode().IsRegular() && info.Size() <= mostReadBytes:
		if data, err := os.ReadFile(name); err == nil {
			file.ID, file.lines = contentID(data), hashLines(data)
		}
	}
	return file
}

// ChangeTime is when a file, or else its nearest folder, last changed.
func ChangeTime(name string) int64 {
	for {
		if info, err := os.Lstat(name); err == nil {
			return filetime.Changed(info).UnixNano()
		}
		if name == filepath.Dir(name) {
			return 0
		}
		name = filepath.Dir(name)
	}
}

func contentID(data []byte) string {
	return strconv.Itoa(len(data)) + "-" + strconv.FormatUint(uint64(crc32.ChecksumIEEE(data)), 36)
}

// lineHashes holds hashBytes for each line.
type lineHashes string

const hashBytes = 4

// hashLines leaves out indentation, and lines with no word such as a closing
// brace, since anyone might have written those.
func hashLines(data []byte) lineHashes {
	if bytes.IndexByte(data, 0) >= 0 {
		return ""
	}
	var hashes []byte
	hash := fnv.New32a()
	for line := range bytes.Lines(data) {
		if bytes.ContainsFunc(line, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			hash.Reset()
			_, _ = hash.Write(bytes.TrimSpace(line))
			hashes = hash.Sum(hashes)
		}
	}
	return lineHashes(hashes)
}

func (l lineHashes) counts() map[string]int {
	counts := make(map[string]int, len(l)/hashBytes)
	for rest := string(l); len(rest) >= hashBytes; rest = rest[hashBytes:] {
		counts[rest[:hashBytes]]++
	}
	return counts
}

// lineChange says how often a line was in a file, and how many an edit added,
// which is negative for a removal.
type lineChange struct {
	hash          string
	before, added int
}

func lineChanges(before, after lineHashes) []lineChange {
	if before == after {
		return nil
	}
	was, now := before.counts(), after.counts()
	var changes []lineChange
	for hash, count := range now {
		if count != was[hash] {
			changes = append(changes, lineChange{hash, was[hash], count - was[hash]})
		}
	}
	for hash, count := range was {
		if now[hash] == 0 {
			changes = append(changes, lineChange{hash, count, -count})
		}
	}
	slices.SortFunc(changes, func(a, b lineChange) int { return strings.Compare(a.hash, b.hash) })
	return changes
}
