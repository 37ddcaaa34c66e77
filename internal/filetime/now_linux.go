package filetime

import (
	"time"

	"golang.org/x/sys/unix"
)

// Earliest is the earliest time that a file changed from now on can have. Files
// are stamped by a clock that runs a few milliseconds behind.
func Earliest() time.Time {
	var coarse unix.Timespec
	if unix.ClockGettime(unix.CLOCK_REALTIME_COARSE, &coarse) != nil {
		return time.Now().Add(-Tick(time.Now()))
	}
	return time.Unix(coarse.Unix())
}
