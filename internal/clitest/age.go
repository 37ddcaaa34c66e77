package clitest

import (
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// age makes all that flowgate has stored as old as a number of days.
func age(ts *testscript.TestScript, _ bool, args []string) {
	if len(args) != 1 {
		ts.Fatalf("usage: age DAYS")
	}
	days, err := strconv.Atoi(args[0])
	ts.Check(err)
	then := time.Now().AddDate(0, 0, -days)
	ts.Check(filepath.WalkDir(ts.MkAbs(".flowgate/state"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return os.Chtimes(path, then, then)
	}))
}
