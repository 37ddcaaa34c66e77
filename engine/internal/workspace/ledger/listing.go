package ledger

import (
	"hash/fnv"
	"os"
	"path"
	"slices"
)

// A deleted file has no time of its own, only that of its folder, and the next
// file to come or go there replaces it.

// listing is a folder at one moment. The zero listing is a folder too large to list.
type listing struct {
	changed int64
	names   lineHashes
}

func list(folder string) listing {
	const mostNames = 500
	found := listing{changed: ChangeTime(folder)}
	dir, err := os.Open(folder)
	if err != nil {
		return found
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(mostNames + 1)
	if len(names) > mostNames {
		return listing{}
	}
	var hashes []byte
	for _, name := range names {
		hashes = append(hashes, hashName(name)...)
	}
	found.names = lineHashes(hashes)
	return found
}

func hashName(name string) []byte {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(name))
	return hash.Sum(nil)
}

func (l listing) has(name string) bool {
	for hash, rest := string(hashName(name)), string(l.names); len(rest) >= hashBytes; rest = rest[hashBytes:] {
		if rest[:hashBytes] == hash {
			return true
		}
	}
	return false
}

// DeletedAt gives the time of the earliest listing that lacks a file for good,
// or else the present time of its folder.
func (p Period) DeletedAt(name string, folderChanged int64) int64 {
	for _, earlier := range slices.Backward(p.listings[path.Dir(name)]) {
		if earlier.has(path.Base(name)) {
			break
		}
		folderChanged = earlier.changed
	}
	return folderChanged
}
