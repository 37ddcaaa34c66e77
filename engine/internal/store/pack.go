package store

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/flowgate/flowgate/internal/secrets"
)

// A journal that will never grow again is kept as gzip, in which the records that
// repeat each other take next to no room. While both files exist, the plain one counts.

func (r Run) packed() string { return r.journal() + ".gz" }

// IsPacked reports whether the journal has been packed, or there is none.
func (r Run) IsPacked() bool {
	_, err := os.Stat(r.journal())
	return errors.Is(err, fs.ErrNotExist)
}

// LastStep is when the journal last grew, or the zero time if there is none.
func (r Run) LastStep() time.Time {
	for _, name := range []string{r.journal(), r.packed()} {
		if info, err := os.Stat(name); err == nil {
			return info.ModTime()
		}
	}
	return time.Time{}
}

// Pack compresses the journal, whose last record is given, and masks the secrets
// in it. The caller holds the lock.
func (r Run) Pack(last Record) error {
	// A longer journal is worth a cache that spares readers the unpacking.
	const shortBytes = 64 << 10
	info, err := os.Stat(r.journal())
	if err != nil {
		return err
	}
	isLong, temporary := info.Size() > shortBytes, r.packed()+".tmp"
	level := gzip.BestSpeed
	if isLong {
		level = gzip.DefaultCompression // It finds a third more of what long records have in common.
	}
	if err = r.compressInto(temporary, level); err == nil {
		_ = os.Chtimes(temporary, info.ModTime(), info.ModTime()) // The run then only seems younger.
		err = os.Rename(temporary, r.packed())
	}
	if err != nil {
		_ = os.Remove(temporary)
		return err
	}
	_ = os.Remove(r.cacheFile())
	if packed, err := os.Stat(r.packed()); err == nil && isLong {
		if masked, ok, _ := r.decode([]byte(secrets.Mask(last.JSON()))); ok {
			r.saveCache(packed, masked)
		}
	}
	return os.Remove(r.journal())
}

func (r Run) compressInto(name string, level int) error {
	plain, err := os.Open(r.journal())
	if err != nil {
		return err
	}
	defer plain.Close()
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriter(file)
	compressor, _ := gzip.NewWriterLevel(buffer, level) // Only an unknown level fails.
	for reader := bufio.NewReader(plain); err == nil; {
		var line string
		line, err = reader.ReadString('\n')
		_, _ = io.WriteString(compressor, secrets.Mask(line)) // Close gives the error again.
	}
	if errors.Is(err, io.EOF) {
		err = errors.Join(compressor.Close(), buffer.Flush())
	}
	// The plain journal is deleted next, and may have been safe on disk for days.
	if err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

// openJournal reads the journal's lines, packed or not.
func (r Run) openJournal() (io.ReadCloser, error) {
	plain, err := os.Open(r.journal())
	if !errors.Is(err, fs.ErrNotExist) {
		return plain, err
	}
	file, err := os.Open(r.packed())
	if err != nil {
		return nil, err
	}
	lines, err := gzip.NewReader(file)
	if err != nil {
		return nil, errors.Join(r.damagedPack(err), file.Close())
	}
	return struct {
		io.Reader
		io.Closer
	}{lines, file}, nil
}

func (r Run) loadPacked() (Record, error) {
	info, err := os.Stat(r.packed())
	if errors.Is(err, fs.ErrNotExist) {
		return Record{}, nil
	}
	if err != nil {
		return Record{}, err
	}
	if record, ok := r.cached(info); ok {
		return record, nil
	}
	file, err := r.openJournal()
	if err != nil {
		return Record{}, err
	}
	defer file.Close()
	lines, err := io.ReadAll(file)
	if err != nil {
		return Record{}, r.damagedPack(err)
	}
	record, found, err := r.lastRecord(lines)
	if !found && err == nil {
		err = r.damagedPack(errors.New("it holds no step"))
	}
	return record, err
}

func (r Run) damagedPack(cause error) error {
	return fmt.Errorf("%s cannot be read: %w; restore the file, or delete the folder %s to give the run up", r.packed(), cause, r.Dir)
}
