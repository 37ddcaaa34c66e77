package filetime

import (
	"io/fs"
	"syscall"
	"time"
)

// Changed moves on every write, even one that restores the modification time.
func Changed(info fs.FileInfo) time.Time {
	return time.Unix(info.Sys().(*syscall.Stat_t).Ctimespec.Unix())
}
