// Package owncache keeps Graphviz's compiled code in the person's cache folder.
//
// As it is initialised, go-graphviz runs whatever machine code it finds in a
// fixed place in the temporary folder, where other users and a sandboxed agent
// can write. So this package names another temporary folder until Restore.
//
// It must import nothing but the standard library. Go initialises the packages
// that are ready in the order of their paths, which puts this one ahead of
// github.com/tetratelabs/wazero, for which go-graphviz waits.
package owncache

import (
	"os"
	"path/filepath"
	"runtime"
)

// Restore gives the process its usual temporary folder again.
var Restore = redirect()

func redirect() (restore func()) {
	name := "TMPDIR"
	if runtime.GOOS == "windows" {
		name = "TMP"
	}
	// Nothing can be kept below the null device, so the code is compiled at each start.
	folder := os.DevNull
	if cache, err := os.UserCacheDir(); err == nil && os.MkdirAll(filepath.Join(cache, "flowgate"), 0o700) == nil {
		folder = filepath.Join(cache, "flowgate")
	}
	usual, wasSet := os.LookupEnv(name)
	_ = os.Setenv(name, folder)
	return func() {
		if _ = os.Unsetenv(name); wasSet {
			_ = os.Setenv(name, usual)
		}
	}
}
