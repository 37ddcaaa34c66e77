package cli

// growStack gives the goroutine, while it is still shallow, the stack that a
// step through nested flows needs. Doubling it four times from deep inside an
// expression costs a hook about a tenth of its time.
//
//go:noinline
func growStack(index int) byte {
	if index < 0 {
		// Never reached, so the frame is reserved without being touched.
		var frame [48 << 10]byte
		frame[-index] = 1
		return frame[index*index]
	}
	return 0
}
