package testrun

import (
	"io/fs"
	"syscall"
)

// mayHoldFolders spares a walk most of a project's files. A folder has two links and
// one more for each folder in it, or just one where the file system does not count them.
func mayHoldFolders(folder fs.DirEntry) bool {
	info, err := folder.Info()
	return err != nil || info.Sys().(*syscall.Stat_t).Nlink != 2
}
