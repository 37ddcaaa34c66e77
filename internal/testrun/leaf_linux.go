package testrun

import "golang.org/x/sys/unix"

// mayHoldFolders spares a walk most of a project's files. On these file systems a
// folder has two links, and one more for each folder in it. Others may give any number.
func mayHoldFolders(dir string) bool {
	var folder unix.Stat_t
	var system unix.Statfs_t
	if unix.Stat(dir, &folder) != nil || folder.Nlink != 2 || unix.Statfs(dir, &system) != nil {
		return true
	}
	return system.Type != unix.EXT4_SUPER_MAGIC && system.Type != unix.XFS_SUPER_MAGIC && system.Type != unix.TMPFS_MAGIC
}
