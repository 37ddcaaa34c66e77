//go:build !linux

package testrun

import "io/fs"

func mayHoldFolders(fs.DirEntry) bool { return true }
