package store

import (
	"errors"
	"fmt"
	"time"

	"github.com/gofrs/flock"
)

// errBusy is a lock that another process held for longer than we could wait.
var errBusy = errors.New("another flowgate is still busy with the run; try again")

// lock takes a lock that the system frees when its holder dies. A patience of
// zero waits for ever.
func lock(file string, patience func() time.Duration) (unlock func(), err error) {
	guard := flock.New(file, flock.SetPermissions(0o644))
	unlock = func() { _ = guard.Unlock() }
	if locked, err := guard.TryLock(); locked || err != nil {
		return unlock, err
	}
	var timeout <-chan time.Time
	if limit := patience(); limit > 0 {
		timeout = time.After(limit)
	}
	// Blocking, unlike polling, serves many waiting hooks without delay.
	acquired := make(chan error, 1)
	go func() { acquired <- guard.Lock() }()
	select {
	case err := <-acquired:
		return unlock, err
	case <-timeout:
		go func() {
			<-acquired
			unlock()
		}()
		return nil, fmt.Errorf("%w (it holds %s)", errBusy, file)
	}
}
