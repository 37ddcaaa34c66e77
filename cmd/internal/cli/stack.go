package cli

// growStack has the runtime make the stack large in one step. Left alone it is
// doubled and copied four times in the course of a hook, for a twentieth of its time.
//
//go:noinline
func growStack(use bool) byte {
	if use {
		var frame [100 << 10]byte
		return keep(frame[:])
	}
	return 0
}

//go:noinline
func keep(frame []byte) byte { return frame[0] }
