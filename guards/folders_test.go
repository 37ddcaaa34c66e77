package guards

import "testing"

func TestFilesAndFoldersAbovePaths(t *testing.T) {
	p := &project{files: map[string]string{"m": "", "a/m": "", "a/b/c/m": "", "ab/x": "", "d/m/x": "", "a/n": ""}}
	p.expect(t, map[string]string{
		`files_above("m", "a/b/c/new/x")`:              `["a/b/c/m","a/m","m"]`,
		`files_above("m", ["a/x", "a/y"], "ab/x")`:     `["a/m","m"]`,
		`files_above("m", "/elsewhere/a/x")`:           `[]`,
		`files_above("", "a/x")`:                       `[]`,
		`folders_with("m", "a/b/x", "a/m", "a/b/c/x")`: `["a","a/b/c"]`,
		`folders_with("m", "d/x")`:                     `["."]`,
		`folders_with("n", "ab/x")`:                    `[]`,
		`folders_with("m", [])`:                        `[]`,
	})
}
