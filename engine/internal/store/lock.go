package store

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/gofrs/flock"

	"github.com/flowgate/flowgate/internal/process"
)

// errBusy is a lock that another process held for longer than we could wait.
var errBusy = errors.New("another flowgate is still busy with the run; try again")

// errNested is the same in a command that flowgate runs, whose step most likely holds the lock.
var errNested = errors.New("a command that flowgate runs cannot change the run, whose step waits for it; start `flowgate` in the background, or let the flow do this")

// nestedPatience is enough for a step to end after it has put a command in the background.
const nestedPatience = 2 * time.Second

// lock takes a lock that the system frees when its holder dies. A patience of
// zero waits for ever.
func lock(file string, patience func() time.Duration) (unlock func(), err error) {
	guard := flock.New(file, flock.SetPermissions(0o600))
	unlock = func() { _ = guard.Unlock() }
	if locked, err := guard.TryLock(); locked || err != nil {
		return unlock, err
	}
	var timeout <-chan time.Time
	limit, busy := patience(), errBusy
	if os.Getenv(process.ParentVariable) != "" && (limit == 0 || limit > nestedPatience) {
		limit, busy = nestedPatience, errNested
	}
	if limit > 0 {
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
		return nil, fmt.Errorf("%w (it holds %s)", busy, file)
	}
}
