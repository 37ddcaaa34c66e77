//go:build !linux

package filetime

import "time"

// Earliest is the earliest time that a file changed from now on can have. Files
// may be stamped by a clock that ticks only 64 times a second.
func Earliest() time.Time { return time.Now().Add(-time.Second / 64) }
