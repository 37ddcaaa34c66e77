package testdiff

import (
	"path"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/testcases"
)

// role is what a file's name says about its part in the tests.
type role int

const (
	unrelated role = iota
	// testCode holds tests or their helpers, in a language that can be read.
	testCode
	// source is code that may hold tests of its own, as in Rust.
	source
	// fixture is data, a snapshot, or code in a language that cannot be read.
	fixture
	// settings is a file that a runner reads, whole or in part.
	settings
)

// WorthKeeping reports, by name alone, whether Compare may want a file's earlier text.
func WorthKeeping(path string, testFiles []string) bool {
	return roleOf(path, testFiles) != unrelated || mayBeScript(path) || mayHoldExamples(path)
}

func roleOf(file string, testFiles []string) role {
	language, base := testcases.Language(file), path.Base(file)
	isData := inFolder(file, "testdata", "fixtures", "__fixtures__", "__snapshots__", "golden")
	switch {
	case inFolder(file, "node_modules", "vendor", "__pycache__", ".venv"):
		return unrelated
	case settingsReader(file) != nil && !isData:
		return settings
	case !glob.MatchAny(testFiles, file) && !isHelper(file):
		if language == ".rs" {
			return source
		}
		return unrelated
	case isData && (language == "" || !inFolder(file, "fixtures") || inFolder(file, "testdata")):
		return fixture
	case language != "":
		return testCode
	case strings.HasPrefix(base, "README") || base == ".gitkeep" || base == ".gitignore":
		return unrelated
	}
	return fixture
}

// isHelper knows the usual places for helpers that are not named like tests.
func isHelper(file string) bool {
	if slices.Contains([]string{".snap", ".golden", ".ambr"}, path.Ext(file)) {
		return true
	}
	for name := range strings.SplitSeq(strings.ToLower(strings.TrimSuffix(file, path.Ext(file))), "/") {
		switch strings.TrimSuffix(strings.Join(strings.FieldsFunc(name, isSeparator), ""), "s") {
		case "testutil", "testhelper", "testinghelper", "testingutil", "testsupport", "testsetup", "setuptest", "jestsetup", "vitestsetup", "testfixture":
			return true
		}
	}
	return inFolder(file, "fixtures", "__fixtures__")
}

func isSeparator(r rune) bool { return r == '-' || r == '_' || r == '.' }

func inFolder(file string, names ...string) bool {
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		if slices.Contains(names, folder) {
			return true
		}
	}
	return false
}

// actsWhenNew reports whether a runner loads the file although no test names it.
func actsWhenNew(file string) bool {
	return path.Base(file) == "conftest.py" || stemOf(file) == "setupTests" || inFolder(file, "__mocks__")
}

// collected reports whether runners look for tests in a file of this name, unless
// they are told otherwise.
func collected(file string) bool {
	base := path.Base(file)
	stem := strings.TrimSuffix(base, path.Ext(base))
	switch testcases.Language(file) {
	case ".go":
		return strings.HasSuffix(stem, "_test") && !strings.Contains("/"+file, "/_") && !strings.Contains("/"+file, "/.")
	case ".py", ".rb":
		return strings.HasPrefix(stem, "test") || strings.HasSuffix(stem, "_test") || strings.HasSuffix(stem, "_spec")
	case ".js":
		words := strings.FieldsFunc(stem, isSeparator)
		return inFolder(file, "__tests__", "test") || len(words) > 0 && (words[0] == "test" || words[len(words)-1] == "test" || words[len(words)-1] == "spec")
	case ".java":
		return strings.HasPrefix(stem, "Test") || strings.HasSuffix(strings.TrimSuffix(stem, "s"), "Test") || strings.HasSuffix(stem, "TestCase")
	}
	return true
}

// platformOf gives the system or processor that a Go file's name confines it to.
func platformOf(file string) []string {
	stem, isGo := strings.CutSuffix(path.Base(file), "_test.go")
	at := strings.LastIndex(stem, "_")
	const platforms = "aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris wasip1 windows 386 amd64 arm arm64 loong64 mips mips64 ppc64 ppc64le riscv64 s390x wasm"
	if isGo && at > 0 && slices.Contains(strings.Fields(platforms), stem[at+1:]) {
		return []string{stem[at+1:]}
	}
	return nil
}

func stemOf(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }
