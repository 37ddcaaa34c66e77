package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestSpellingsOfAWindowsPath(t *testing.T) {
	for want, names := range map[string][]string{
		`C:\proj\src\x`: {
			`C:\proj\src\x`, "C:/proj/src/x", "/c/proj/src/x", "/mnt/c/proj/src/x", "/cygdrive/c/proj/src/x", `\proj\src\x`, `src\x`, `c:src\x`,
			`\\?\C:\proj\src\x`, `src.\x. `, `src\x::$DATA`,
		},
		`C:\proj\..\.x`:  {`..\.x`},
		`D:\`:            {"/d", "D:"},
		`C:\cd\x`:        {"/cd/x"},
		`T:\temp\x`:      {"/tmp/x"},
		`\\host\share\x`: {"//host/share/x", `\\?\UNC\host\share\x`},
	} {
		for _, name := range names {
			if got := windowsPath(name, `C:\proj`, `T:\temp`); filepath.Clean(strings.ReplaceAll(got, `\`, "/")) != filepath.Clean(strings.ReplaceAll(want, `\`, "/")) {
				t.Errorf("%s: got %s, want %s", name, got, want)
			}
		}
	}
}

// caseBlind opens a file by any spelling, as the disks of macOS and Windows do.
type caseBlind struct{ files fstest.MapFS }

func (c caseBlind) Open(name string) (fs.File, error) {
	for stored := range c.files {
		if len(stored) >= len(name) && strings.EqualFold(stored[:len(name)], name) && name != "." {
			name = stored[:len(name)]
		}
	}
	return c.files.Open(name)
}

func TestSpellingFollowsTheDisk(t *testing.T) {
	files := fstest.MapFS{"src/Main.go": {}, "README.md": {}}
	for name, want := range map[string]string{"SRC/main.GO": "src/Main.go", "readme.md": "README.md", "Src/New/*.Go": "src/New/*.Go", ".": "."} {
		if got := asStored(caseBlind{files}, name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
		if got := asStored(files, name); got != name {
			t.Errorf("where case counts, %s became %s", name, got)
		}
	}
}

func TestSpellingOfTheWayToTheProject(t *testing.T) {
	top := t.TempDir()
	dir, other := filepath.Join(top, "proj"), filepath.Join(top, "PROJ")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	// Where case counts, a link stands in for the other spelling.
	if _, err := os.Stat(other); err != nil {
		if err := os.Symlink(dir, other); err != nil {
			t.Fatal(err)
		}
	}
	if got, inside := storedWithin(dir, filepath.Join(other, "a", "b")); !inside || got != "a/b" {
		t.Errorf("got %q, %t", got, inside)
	}
	if got, inside := storedWithin(dir, filepath.Join(top, "a")); inside {
		t.Errorf("a file beside the project is %q in it", got)
	}
}
