package testdiff

import (
	"path"
	"slices"
	"strings"
)

// mayHoldExamples reports whether doctest could read a file of this name.
func mayHoldExamples(file string) bool {
	return slices.Contains([]string{".py", ".md", ".rst", ".txt"}, path.Ext(file))
}

// editedExamples names the changed files that have lost or altered a doctest
// example. Only files from which the runner listed a test are read.
func editedExamples(in Input) []string {
	listed := map[string]bool{}
	for _, text := range slices.Concat(in.Was.Passed, in.Was.Failed, in.Now.Passed, in.Now.Failed) {
		file, _, _ := strings.Cut(text, "::")
		listed[file] = true
	}
	var labels []string
	for _, file := range in.Files {
		if !listed[file] || !mayHoldExamples(file) || roleOf(file, in.TestFiles) != unrelated {
			continue
		}
		was, now := in.Before(file), in.After(file)
		if !was.Exists || !now.Exists {
			// The runner's lists show the tests of a file that came or went.
			continue
		}
		left := map[string]int{}
		for _, example := range examplesIn(now.Content) {
			left[example]++
		}
		lost := slices.ContainsFunc(examplesIn(was.Content), func(example string) bool {
			left[example]--
			return left[example] < 0
		})
		if lost || !was.Known {
			labels = append(labels, "doctest examples ("+file+")")
		}
	}
	return labels
}

// examplesIn gives each prompt with the output that it expects, without the indentation.
func examplesIn(text string) []string {
	var examples []string
	open := false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		switch {
		case strings.HasPrefix(line, ">>>"):
			examples, open = append(examples, line), true
		case line == "" || hasPrefix(line, `"""`, "'''", "```"):
			open = false
		case open:
			examples[len(examples)-1] += "\n" + line
		}
	}
	return examples
}
