package testrun

import (
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

func pythonManifests() []string {
	return []string{"pytest.ini", "pyproject.toml", "setup.cfg", "setup.py", "tox.ini", "conftest.py", "requirements*.txt"}
}

func detectPython(dir string) (string, bool) {
	if !holds(dir, pythonManifests()...) || slices.Contains([]string{"tests", "test"}, filepath.Base(dir)) && !holds(dir, "pyproject.toml") {
		return "", false
	}
	return pythonCommand(dir, searchDepth), true
}

// pythonCommand chooses unittest only where it would find every test.
func pythonCommand(dir string, depth int) string {
	needsPytest := holds(dir, "pytest.ini", "conftest.py") || slices.ContainsFunc(matching(dir, pythonManifests()...), func(name string) bool {
		return strings.Contains(contents(dir, name), "pytest")
	})
	var folders []string
	for _, file := range testFiles(dir, depth, "test*.py", "*_test.py") {
		if source := contents(dir, file); strings.Contains(source, "def test") && !inOwnProject(dir, path.Dir(file)) {
			needsPytest = needsPytest || !strings.Contains(source, "TestCase") || strings.Contains(source, "pytest") ||
				strings.Contains("\n"+source, "\ndef test") || !strings.HasPrefix(path.Base(file), "test")
			folders = append(folders, path.Dir(file))
		}
	}
	python := pythonIn(dir)
	switch {
	case needsPytest:
	case len(folders) == 0:
		return ""
	case holds(dir, "manage.py"):
		return python + " manage.py test"
	case !slices.ContainsFunc(folders, func(folder string) bool { return !importable(dir, folder) }):
		return python + " -m unittest"
	case len(slices.Compact(folders)) == 1 && isIdentifier(folders[0]):
		return python + " -m unittest discover -s " + folders[0]
	}
	// As a module, pytest can import from the project's root; but pipx and the
	// system's packages install it for another interpreter.
	if python == "python3" && onPath("pytest") && exec.Command(python, "-I", "-c", "import pytest").Run() != nil {
		return "PYTHONPATH=. pytest"
	}
	return python + " -m pytest"
}

// inOwnProject reports whether a folder belongs to a Python project below dir,
// whose tests are to be run from there.
func inOwnProject(dir, folder string) bool {
	return folder != "." && (holds(filepath.Join(dir, folder), "pyproject.toml", "setup.py") || inOwnProject(dir, path.Dir(folder)))
}

func importable(dir, folder string) bool {
	return folder == "." || isFile(filepath.Join(dir, folder, "__init__.py")) && importable(dir, path.Dir(folder))
}

// inUvWorkspace looks for uv's lock file, which for a member of a workspace is above.
func inUvWorkspace(dir string) bool {
	for above := dir; ; above = filepath.Dir(above) {
		if holds(above, "uv.lock") {
			return above == dir || strings.Contains(contents(above, "pyproject.toml"), "[tool.uv.workspace]")
		}
		if isCheckout(above) || above == filepath.Dir(above) {
			return false
		}
	}
}

func pythonIn(dir string) string {
	switch {
	case inUvWorkspace(dir):
		return "uv run python"
	case holds(dir, "poetry.lock"):
		return "poetry run python"
	}
	for _, python := range []string{".venv/bin/python", "venv/bin/python", ".venv/Scripts/python.exe"} {
		if isFile(filepath.Join(dir, python)) {
			return python
		}
	}
	return "python3"
}
