package prefault

import (
	"syscall"
	"unsafe"
)

const (
	// populateWrite is MADV_POPULATE_WRITE. It changes no byte, and only fails on
	// memory that is not mapped, or before Linux 5.14.
	populateWrite = 23
	// heapBytes is about what a hook allocates.
	heapBytes = 900 << 10
	// probeBytes is too large for a size class, so the heap goes on from the page after it.
	probeBytes = 40 << 10
)

var probe []byte

func init() {
	probe = make([]byte, probeBytes)
	next := uintptr(unsafe.Pointer(unsafe.SliceData(probe))) + probeBytes
	go func() { _, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, next, heapBytes, populateWrite) }()
}
