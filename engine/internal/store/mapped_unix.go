//go:build unix

package store

import (
	"os"
	"sync/atomic"
	"syscall"
)

var hasMapped atomic.Bool

// readPin maps a pin, since a hook decodes only a small part of it and copying
// the rest costs a twentieth of its time. Pins are replaced, never rewritten, so
// the mapping stays good. It is never released, so a process maps only its first.
func readPin(name string) ([]byte, error) {
	if hasMapped.Swap(true) {
		return os.ReadFile(name)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil {
		if data, err := syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_PRIVATE); err == nil {
			return data, nil
		}
	}
	return os.ReadFile(name)
}
