package process

import (
	"context"
	"sync/atomic"
	"time"
)

// stopCheck is set for the whole process, as a signal would be.
var stopCheck atomic.Pointer[func() bool]

// StopWhen interrupts any line that this process runs once a check holds, until
// forget is called. By it another process can end a line on any system.
func StopWhen(check func() bool) (forget func()) {
	stopCheck.Store(&check)
	return func() { stopCheck.Store(nil) }
}

// watchForStop calls stop when the check holds, for as long as a line runs.
func watchForStop(running context.Context, stop func()) {
	const interval = 100 * time.Millisecond
	check := stopCheck.Load()
	if check == nil {
		return
	}
	if (*check)() {
		stop()
	}
	go func() {
		for {
			select {
			case <-running.Done():
				return
			case <-time.After(interval):
			}
			if (*check)() {
				stop()
			}
		}
	}()
}
