package tree

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/flowgate/flowgate/internal/gitdir"
)

// HeadMove is one change of HEAD. From is "" for the first commit.
type HeadMove struct {
	From, To string
	// Made is set when To is a new commit, and Brings when the move filled the
	// working tree with what other commits hold. A merge does both.
	Made, Brings bool
}

// Reflog is git's log of HEAD in a working tree.
type Reflog gitdir.Checkout

func (l Reflog) path() string { return filepath.Join(l.Own, "logs", "HEAD") }

// Size marks the present moment in git's log of HEAD, for MovesAfter.
func (l Reflog) Size() int64 {
	info, err := os.Stat(l.path())
	if l.Own == "" || err != nil {
		return 0
	}
	return info.Size()
}

// MovesAfter reads the log of HEAD from a mark on, without starting git. The
// log's own times are whole seconds, too coarse to tell whose a move was. Logged
// is false where git keeps no such file.
func (l Reflog) MovesAfter(mark int64) (moves []HeadMove, logged bool) {
	file, err := os.Open(l.path())
	if l.Own == "" || err != nil {
		return nil, false
	}
	defer file.Close()
	data, _ := io.ReadAll(io.NewSectionReader(file, mark, math.MaxInt64-mark))
	for line := range strings.Lines(string(data)) {
		entry, message, _ := strings.Cut(line, "\t")
		fields := strings.Fields(entry)
		if len(fields) < 2 || !IsObjectID(fields[0]) || !IsObjectID(fields[1]) {
			continue
		}
		move := HeadMove{From: blob(fields[0]), To: fields[1]}
		move.Made, move.Brings = readAction(message)
		moves = append(moves, move)
	}
	return moves, true
}

// readAction reads a message such as "commit (amend): subject", which git never translates.
func readAction(message string) (made, brings bool) {
	action, detail, _ := strings.Cut(message, ": ")
	switch verb, _, _ := strings.Cut(action, " "); {
	case action == "commit (merge)", strings.HasPrefix(detail, "Merge made by"):
		return true, true
	case verb == "commit", verb == "cherry-pick", verb == "revert", verb == "am":
		return true, false
	}
	return strings.HasSuffix(action, "(squash)") || strings.HasSuffix(action, "(fixup)") || strings.HasSuffix(action, "(reword)"), true
}

// Unfinished gives the move that a merge or a rebase has stopped on, which the
// log has yet to show. Its To is "" if there is none.
func (l Reflog) Unfinished() HeadMove {
	const lastEntryBytes = 4096
	for _, name := range []string{"MERGE_HEAD", "REBASE_HEAD"} {
		data, _ := os.ReadFile(filepath.Join(l.Own, name))
		id, _, _ := strings.Cut(string(data), "\n")
		if l.Own == "" || !IsObjectID(id) {
			continue
		}
		if moves, _ := l.MovesAfter(max(l.Size()-lastEntryBytes, 0)); len(moves) > 0 {
			return HeadMove{From: moves[len(moves)-1].To, To: id, Brings: true}
		}
	}
	return HeadMove{}
}

// Brought lists the files that some moves filled the working tree with.
func (s *Scan) Brought(moves []HeadMove) (map[string]bool, error) {
	var pairs strings.Builder
	for _, move := range moves {
		if move.Brings && move.From != move.To {
			pairs.WriteString(strings.TrimSpace(move.To+" "+move.From) + "\n")
		}
	}
	paths := map[string]bool{}
	if pairs.Len() == 0 {
		return paths, nil
	}
	out, err := git(s.dir, pairs.String(), "diff-tree", "--stdin", "--root", "-r", "-z", "--name-only", "--no-renames", "--relative", "--no-commit-id")
	for _, path := range records(out) {
		paths[path] = true
	}
	return paths, err
}
