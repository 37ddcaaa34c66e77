package text

import (
	"crypto/sha256"
	"encoding/hex"
)

// Digest gives 24 hex digits that stand for some content. Stored files are named by it, so it must not change.
func Digest[T string | []byte](content T) string {
	sum := sha256.Sum256([]byte(content))
	return hex.EncodeToString(sum[:12])
}
