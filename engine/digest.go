package engine

import "hash/fnv"

// digest lets a run remember a text without holding it.
func digest(text string) uint32 {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(text))
	return hash.Sum32()
}

// longDigest is for telling thousands of texts apart.
func longDigest(text string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text))
	return hash.Sum64()
}
