package testdiff

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/testcases"
)

// settingsReader gives the function that picks, from a file of this name, what a
// runner goes by. It gives nil for a file that no runner reads.
func settingsReader(file string) func(content string) []string {
	base := path.Base(file)
	code := func(content string) []string { return testcases.Words(file, content) }
	switch base {
	case "pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml":
		// Even an empty one takes the place of the other files' settings.
		return func(content string) []string { return append(plainLines(content), base) }
	case ".rspec", "go.work", "junit-platform.properties", "nextest.toml", "phpunit.xml", "phpunit.xml.dist", "maven.config", "sitecustomize.py":
		return plainLines
	case "pyproject.toml", "setup.cfg", "tox.ini":
		return sections(func(setting, _ string) bool { return hasPrefix(setting, "tool.pytest", "tool:pytest", "pytest") })
	case "Cargo.toml":
		return cargoSettings
	case "package.json":
		return packageSettings
	case "pom.xml":
		return mavenSettings
	case "build.gradle", "build.gradle.kts":
		return gradleSettings
	case "go.mod":
		return func(string) []string { return nil }
	}
	switch {
	case hasPrefix(base, "jest.config.", "vitest.config.", "vitest.workspace.", ".mocharc.", "karma.conf.", "playwright.config.", "ava.config."):
		if testcases.Language(file) != "" {
			return code
		}
		return func(content string) []string { return plainLines(compact(content)) }
	case strings.HasPrefix(base, "vite.config."):
		return func(content string) []string {
			return blocks(code(content), func(word string) bool { return word == "test" })
		}
	case path.Base(path.Dir(file)) == ".flowgate" && strings.HasPrefix(base, "config") && path.Ext(base) == ".yaml":
		return plainLines
	}
	return nil
}

func settingsChanged(in Input, file string) bool {
	was, now := in.Before(file), in.After(file)
	if path.Base(file) == "go.mod" {
		return was.Exists != now.Exists && file != "go.mod" && hidesPackages(in, path.Dir(file))
	}
	read := func(t Text) []string {
		if !t.Exists {
			return nil
		}
		return settingsReader(file)(t.Content)
	}
	// A workspace tool runs the test script of each package, though no command names it.
	if path.Base(file) == "package.json" && was.Exists && !slices.Equal(testScripts(was.Content), testScripts(now.Content)) {
		return true
	}
	// A new crate or Gradle project has no old tests to act on.
	if !was.Exists && slices.Contains([]string{"Cargo.toml", "pom.xml", "build.gradle", "build.gradle.kts"}, path.Base(file)) {
		return false
	}
	return !slices.Equal(read(was), read(now))
}

// hidesPackages reports whether a go.mod in a folder may take old tests out of "./...".
func hidesPackages(in Input, folder string) bool {
	ran := slices.Concat(in.Was.Passed, in.Was.Failed)
	return len(ran) == 0 || slices.ContainsFunc(ran, func(text string) bool {
		return strings.Contains(strings.TrimSuffix(parseID(text).place, "::")+"/", "/"+path.Base(folder)+"/")
	})
}

// plainLines gives the words of a file without its comments, quotes and commas.
func plainLines(content string) []string {
	var words []string
	for line := range strings.Lines(content) {
		if line = strings.TrimSpace(line); !hasPrefix(line, "#", ";", "//") {
			line, _, _ = strings.Cut(line, "  # ")
			words = append(words, strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\"',=[]", r) })...)
		}
	}
	return words
}

// sections reads the wanted settings of an INI or TOML file. A setting is named
// "section.key", and its value may go on over several lines.
func sections(wanted func(setting, key string) bool) func(string) []string {
	return func(content string) []string {
		var words []string
		section, key := "", ""
		for line := range strings.Lines(content) {
			if strings.HasPrefix(line, "[") {
				section, _, _ = strings.Cut(strings.Trim(line, "[ \""), "]")
				key = ""
				continue
			}
			if name, _, found := strings.Cut(line, "="); found && !hasPrefix(line, " ", "\t", "#") {
				key = strings.TrimSpace(name)
			}
			if wanted(strings.TrimPrefix(section+"."+key, "."), key) {
				words = append(words, plainLines(line)...)
			}
		}
		return words
	}
}

func cargoSettings(content string) []string {
	return sections(func(setting, key string) bool {
		isSwitch := slices.Contains([]string{"test", "doctest", "harness", "autotests", "default-members"}, key)
		return isSwitch && !hasPrefix(setting, "bench.", "example.") || hasPrefix(setting, "profile.test.", "workspace.exclude", "test.required-features")
	})(content)
}

// testScripts gives what "npm test" would run from one package.json.
func testScripts(content string) []string {
	const file = "package.json"
	return reach([]world.Command{{Run: "npm test"}}, func(name string) Text {
		return Text{Exists: name == file, Known: name == file, Content: content}
	}, nil)[file]
}

func packageSettings(content string) []string {
	var keys map[string]json.RawMessage
	if json.Unmarshal([]byte(content), &keys) != nil {
		return nil
	}
	var found []string
	for _, key := range []string{"jest", "vitest", "mocha", "ava"} {
		if value := keys[key]; value != nil {
			found = append(found, key, compact(string(value)))
		}
	}
	return found
}

// mavenSettings gives the test plugins' elements without their versions, and the
// properties that steer them.
func mavenSettings(content string) []string {
	var found []string
	for _, plugin := range strings.Split(content, "<plugin>")[1:] {
		plugin, _, _ = strings.Cut(plugin, "</plugin>")
		if strings.Contains(plugin, "surefire") || strings.Contains(plugin, "failsafe") {
			found = append(found, keep(elements(plugin), func(e string) bool {
				return !hasPrefix(e, "version>", "groupId>", "artifactId>")
			})...)
		}
	}
	return append(found, keep(elements(content), func(e string) bool {
		return hasPrefix(e, "skipTests>", "skipITs>", "maven.test.", "test>", "groups>", "excludedGroups>", "testSourceDirectory>", "testFailureIgnore>", "surefire.excl", "surefire.incl")
	})...)
}

// elements gives each opening tag of some XML with the text that follows it.
func elements(content string) []string {
	var all []string
	for element := range strings.SplitSeq(content, "<") {
		if element = strings.Join(strings.Fields(element), ""); element != "" && !hasPrefix(element, "/", "!--") {
			all = append(all, element)
		}
	}
	return all
}

func gradleSettings(content string) []string {
	return blocks(testcases.Words("build.kt", content), func(word string) bool {
		return word == "test" || word == "Test" || word == `"test"` || word == "testing"
	})
}

// blocks gives what follows each wanted word, if that is a block in braces or an
// assignment to one of its fields.
func blocks(words []string, wanted func(string) bool) []string {
	var found []string
	for at := 0; at < len(words); at++ {
		if !wanted(words[at]) {
			continue
		}
		end := at + 1
		for end < len(words) && slices.Contains([]string{":", ")", "(", ">", ".", "configure", "configureEach"}, words[end]) {
			end++
		}
		switch {
		case end < len(words) && words[end] == "{":
			for depth := 1; depth > 0 && end+1 < len(words); {
				end++
				depth += map[string]int{"{": 1, "}": -1}[words[end]]
			}
		case end+2 < len(words) && words[end-1] == "." && words[end+1] == "=":
			end += 2
		default:
			continue
		}
		found, at = append(found, words[at:end+1]...), end
	}
	return found
}
