package store

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strconv"

	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/secrets"
)

// The journal has two lines for each step, appended in one write: what
// happened, and then the Record that followed. A step counts once its record's
// line is whole. A hook reads only the last such line, so its cost does not
// depend on the journal's length or on how much a step had to tell.
const recordPrefix = `{"v":`

func (r Run) journal() string { return filepath.Join(r.Dir, "journal.jsonl") }

// Load returns the run as of its last whole step. It needs no lock.
func (r Run) Load() (Record, error) {
	info, err := os.Stat(r.journal())
	if errors.Is(err, fs.ErrNotExist) {
		return r.loadPacked()
	}
	if err != nil {
		return Record{}, err
	}
	if record, ok := r.cached(info); ok {
		return record, nil
	}
	file, err := os.Open(r.journal())
	if errors.Is(err, fs.ErrNotExist) {
		return r.loadPacked() // The run has just ended.
	}
	if err != nil {
		return Record{}, err
	}
	defer file.Close()
	for size, window := info.Size(), int64(8192); ; window *= 4 {
		start := max(size-window, 0)
		tail := make([]byte, size-start)
		if _, err := file.ReadAt(tail, start); err != nil && !errors.Is(err, io.EOF) {
			return Record{}, err
		}
		if record, found, err := r.lastRecord(tail); found || err != nil {
			return record, err
		}
		if start == 0 {
			return Record{}, r.checkUnborn(tail)
		}
	}
}

// checkUnborn tells a first step that was cut short, which is no run, from a
// journal that has been overwritten, which must not pass for none.
func (r Run) checkUnborn(journal []byte) error {
	if bytes.Count(journal, []byte("\n")) < 2 && (len(journal) == 0 || journal[0] == '{') {
		return nil
	}
	return fmt.Errorf("%s:1: no step in it can be read; restore the file, or delete the folder %s to give the run up", r.journal(), r.Dir)
}

func (r Run) lastRecord(tail []byte) (Record, bool, error) {
	for end := len(tail); ; {
		start := bytes.LastIndex(tail[:end], []byte("\n"+recordPrefix))
		if start < 0 {
			return Record{}, false, nil
		}
		if line, _, whole := bytes.Cut(tail[start+1:], []byte("\n")); whole {
			if record, ok, err := r.decode(line); ok || err != nil {
				return record, ok, err
			}
		}
		end = start
	}
}

// decode reads the version first: a later format may not parse as this one.
func (r Run) decode(line []byte) (record Record, ok bool, err error) {
	digits, _, _ := bytes.Cut(line[len(recordPrefix):], []byte(","))
	if version, _ := strconv.Atoi(string(digits)); version > Version {
		return Record{}, false, NewerError{File: r.journal(), Version: version}
	}
	if readable := json.Unmarshal(line, &record) == nil && len(record.Run.Frames) > 0; !readable {
		return Record{}, false, nil
	}
	for i := range record.Run.Frames {
		frame := &record.Run.Frames[i]
		frame.Params, frame.Vars = dynamic.PlainMap(frame.Params), dynamic.PlainMap(frame.Vars)
		frame.Loop.Item = dynamic.Plain(frame.Loop.Item)
	}
	return record, true, nil
}

func (r Run) append(entry any, record Record) error {
	file, err := os.OpenFile(r.journal(), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	lines := make([]byte, 0, 4096)
	if endsTorn(file) {
		// The mark spoils the torn line for good, even if all it lacks is its end.
		lines = append(lines, " (torn)\n"...)
	}
	record.Version = Version
	// The record keeps its secrets until the run ends, since a flow may need a param as it was given.
	lines = append(append(lines, secrets.Mask(string(appendJSON(nil, reflect.ValueOf(entry))))...), '\n')
	lines = append(appendJSON(lines, reflect.ValueOf(record)), '\n')
	_, err = file.Write(lines)
	if info, statErr := file.Stat(); err == nil && statErr == nil {
		r.saveCache(info, record)
	}
	return errors.Join(err, file.Close())
}

func endsTorn(file *os.File) bool {
	info, err := file.Stat()
	if err != nil || info.Size() == 0 {
		return false
	}
	var last [1]byte
	_, err = file.ReadAt(last[:], info.Size()-1)
	return err != nil || last[0] != '\n'
}

// Steps calls visit for each whole step in order, with the line that tells what
// happened and the record that followed.
func (r Run) Steps(visit func(entry []byte, after Record) error) error { return r.StepsAfter(0, visit) }

// StepsAfter is Steps without those up to a Seq, which it does not decode.
func (r Run) StepsAfter(seq int, visit func(entry []byte, after Record) error) error {
	return r.linePairs(func(entry, line []byte) error {
		if isUpTo(seq, line) {
			return nil
		}
		record, ok, err := r.decode(line)
		if ok {
			err = visit(entry, record)
		}
		return err
	})
}

// linePairs calls visit for each line that begins like a record, with the line before it.
func (r Run) linePairs(visit func(entry, record []byte) error) error {
	file, err := r.openJournal()
	if err != nil {
		return err
	}
	defer file.Close()
	reader := bufio.NewReader(file)
	var previous []byte
	for {
		line, err := reader.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if bytes.HasPrefix(line, []byte(recordPrefix)) {
			if err := visit(previous, line); err != nil {
				return err
			}
		}
		previous = line
	}
}

// isUpTo reads a record's Seq, which comes right after its version.
func isUpTo(seq int, record []byte) bool {
	_, rest, _ := bytes.Cut(record, []byte(`,"seq":`))
	digits, _, _ := bytes.Cut(rest, []byte(","))
	own, err := strconv.Atoi(string(digits))
	return err == nil && seq > 0 && own <= seq
}
