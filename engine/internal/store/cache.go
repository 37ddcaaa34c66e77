package store

import (
	"encoding/binary"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/internal/wire"
	"github.com/flowgate/flowgate/engine/world"
)

// The cache is the journal's last record in a form that a fresh process reads
// several times faster than JSON. It is believed only while the journal has the
// size and date that it had then, so it may be lost, torn or of another release.
// Change cacheLayout with any change to the functions below.
const (
	cacheLayout = 13
	cacheHeader = 2 * crc32.Size
)

type cache struct {
	layout         int
	size, modified int64
	record         Record
}

func (r Run) cacheFile() string { return filepath.Join(r.Dir, "cache") }

func (r Run) cached(journal fs.FileInfo) (Record, bool) {
	data, err := os.ReadFile(r.cacheFile())
	if err != nil || len(data) < cacheHeader {
		return Record{}, false
	}
	length, sum, body := binary.BigEndian.Uint32(data), binary.BigEndian.Uint32(data[crc32.Size:]), data[cacheHeader:]
	if uint64(length) > uint64(len(body)) || crc32.ChecksumIEEE(body[:length]) != sum {
		return Record{}, false
	}
	var stored cache
	whole := wire.Decode(body[:length], stored.code)
	return stored.record, whole && stored.layout == cacheLayout && stored.record.Version == Version &&
		stored.size == journal.Size() && stored.modified == journal.ModTime().UnixNano()
}

// saveCache may fail: the journal then has to be read.
func (r Run) saveCache(journal fs.FileInfo, record Record) {
	stored := cache{layout: cacheLayout, size: journal.Size(), modified: journal.ModTime().UnixNano(), record: record}
	body := wire.Encode(stored.code)
	data := binary.BigEndian.AppendUint32(nil, uint32(len(body)))
	data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(body))
	// It is overwritten in place, because ext4 takes a truncation as a cue to write the file out.
	if file, err := os.OpenFile(r.cacheFile(), os.O_WRONLY|os.O_CREATE, 0o600); err == nil {
		_, _ = file.Write(append(data, body...))
		_ = file.Close()
	}
}

func (stored *cache) code(c *wire.Coder) {
	if c.Int(&stored.layout); stored.layout != cacheLayout {
		return
	}
	c.Int64(&stored.size)
	c.Int64(&stored.modified)
	record := &stored.record
	c.Int(&record.Version)
	c.Int(&record.Seq)
	codeRun(c, &record.Run)
	for _, text := range []*string{&record.Owner.Session, &record.Owner.Host, &record.Owner.Process, &record.Owner.Ended, &record.Pin, &record.Checkout} {
		c.String(text)
	}
	c.Bool(&record.Unmoved)
	codeTime(c, &record.Started)
	codeTime(c, &record.Updated)
	wire.Map(c, &record.Seen, (*wire.Coder).String)
}

func codeRun(c *wire.Coder, run *engine.Run) {
	turn := &run.Turn
	for _, text := range []*string{&run.ID, (*string)(&run.Status), &run.Outcome, &turn.Question, &turn.Unsaid, &turn.Untold} {
		c.String(text)
	}
	wire.List(c, &run.Frames, codeFrame)
	c.Int(&run.Moves)
	codeTime(c, &run.Removed)
	c.Int(&turn.Prompts)
	c.Bool(&turn.Aside)
	c.Bool(&turn.Unbriefed)
	c.Bool(&turn.Owing)
	c.Bool(&turn.Background)
	wire.Map(c, &turn.Stalls, (*wire.Coder).Int)
	c.Bool(&run.Default)
	c.Bool(&run.Judged)
	c.String((*string)(&run.Start))
	c.String((*string)(&run.Unchecked))
	c.String((*string)(&turn.AsideAt))
	for _, list := range []*[]string{&turn.Left, &turn.Waiting, &turn.Broken, &run.Artifacts, &run.Reads} {
		wire.List(c, list, (*wire.Coder).String)
	}
	wire.List(c, &run.Ran, func(c *wire.Coder, success *engine.Success) {
		c.String(&success.Key)
		codeTime(c, &success.At)
	})
	codeTestLog(c, &run.Tests)
	codeReceipt(c, &run.Receipt)
}

func codeTestLog(c *wire.Coder, log *engine.TestLog) {
	for _, text := range []*string{(*string)(&log.At), &log.Status, &log.Passed, &log.Failed, &log.Skipped} {
		c.String(text)
	}
	c.Bool(&log.Whole)
	c.Bool(&log.NotAllowed)
	wire.Map(c, &log.Broke, (*wire.Coder).String)
	wire.List(c, &log.Flaky, (*wire.Coder).String)
	wire.List(c, &log.NotRun, (*wire.Coder).String)
}

func codeReceipt(c *wire.Coder, receipt *engine.Receipt) {
	wire.List(c, &receipt.Notes, (*wire.Coder).String)
	wire.List(c, &receipt.Paths, (*wire.Coder).String)
	c.Bool(&receipt.Counted)
	c.String(&receipt.Branch)
	c.String(&receipt.Tests.Status)
	for _, number := range []*int{&receipt.Files, &receipt.Tests.Passed, &receipt.Tests.Failed, &receipt.Tests.Added} {
		c.Int(number)
	}
	wire.List(c, &receipt.Commits, func(c *wire.Coder, commit *engine.ReceiptCommit) {
		c.String(&commit.SHA)
		c.String(&commit.Subject)
	})
}

func codeFrame(c *wire.Coder, frame *engine.Frame) {
	c.String(&frame.Flow)
	c.String(&frame.State)
	wire.Map(c, &frame.Params, (*wire.Coder).Value)
	wire.Map(c, &frame.Vars, (*wire.Coder).Value)
	c.Int(&frame.Refusals)
	c.Value(&frame.Loop.Item)
	wire.Map(c, &frame.Loop.Taken, (*wire.Coder).Int)
	wire.Map(c, &frame.Loop.Repeated, (*wire.Coder).Int)
	c.Bool(&frame.Loop.Partial)
	codeTime(c, &frame.Began)
	wire.Map(c, &frame.Baselines, func(c *wire.Coder, snapshot *world.Snapshot) { c.String((*string)(snapshot)) })
	wire.Map(c, &frame.Stamps, func(c *wire.Coder, stamp *engine.Stamp) {
		codeTime(c, &stamp.Modified)
		c.String((*string)(&stamp.Project))
		c.String(&stamp.Stale)
		sum := int64(stamp.Sum)
		c.Int64(&sum)
		stamp.Sum = uint32(sum)
	})
}

func codeTime(c *wire.Coder, moment *time.Time) {
	seconds, nanoseconds := moment.Unix(), int64(moment.Nanosecond())
	c.Int64(&seconds)
	c.Int64(&nanoseconds)
	*moment = time.Unix(seconds, nanoseconds).UTC()
}
