package guards

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
)

type matchingLine struct {
	File string `expr:"file" json:"file"`
	Line int    `expr:"line" json:"line"`
	Text string `expr:"text" json:"text"`
	// Groups are what the parentheses of the pattern matched.
	Groups []string `expr:"groups" json:"groups"`
}

func grep(scope flow.Scope, pattern string, patterns []string) ([]matchingLine, error) {
	wanted, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fmt.Errorf("grep: %w", err)
	}
	names, _, err := expand(scope, patterns)
	if err != nil {
		return nil, err
	}
	found := []matchingLine{}
	for _, name := range names {
		file, _, err := read(scope, name)
		if err != nil {
			return nil, err
		}
		number := 0
		for line := range strings.Lines(file.Text) {
			if number, line = number+1, strings.TrimRight(line, "\r\n"); wanted.MatchString(line) {
				found = append(found, matchingLine{name, number, line, wanted.FindStringSubmatch(line)[1:]})
			}
		}
	}
	return found, nil
}
