//go:build !linux && !darwin

package filetime

import (
	"io/fs"
	"time"
)

// Changed is the modification time, for want of a better one.
func Changed(info fs.FileInfo) time.Time { return info.ModTime() }
