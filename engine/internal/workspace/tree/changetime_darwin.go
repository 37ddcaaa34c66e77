package tree

import (
	"io/fs"
	"syscall"
	"time"
)

// changeTime moves on every write, even one that restores the modification time.
func changeTime(info fs.FileInfo) time.Time {
	return time.Unix(info.Sys().(*syscall.Stat_t).Ctimespec.Unix())
}
