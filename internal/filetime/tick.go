// Package filetime tells when a file last changed.
package filetime

import "time"

// Tick is how long after t a change may still be stamped with the same time.
func Tick(t time.Time) time.Duration {
	if t.Nanosecond() == 0 { // A file system that keeps whole seconds, or even ones.
		return 2 * time.Second
	}
	return 50 * time.Millisecond
}
