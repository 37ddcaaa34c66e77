package guards

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
)

// lineDigests lets a flow notice that certain lines were changed or removed,
// without holding their text.
func lineDigests() flow.Function {
	return flow.Function{
		Name: "line_digests", Signatures: []any{new(func(string, any, ...any) []string)},
		Call: func(scope flow.Scope, args []any) (any, error) {
			if len(args) < 2 {
				return nil, fmt.Errorf("line_digests takes a regular expression and paths, not %s", dynamic.Brief(args))
			}
			wanted, err := regexp.Compile(dynamic.Text(args[0]))
			if err != nil {
				return nil, fmt.Errorf("line_digests: %w", err)
			}
			names, err := paths("line_digests", args[1:])
			if err != nil {
				return nil, err
			}
			digests := []string{}
			for _, name := range names {
				file, _, err := read(scope, name)
				if err != nil {
					return nil, err
				}
				repeats := map[string]int{}
				for line := range strings.Lines(file.Text) {
					if wanted.MatchString(line) {
						bare := strings.Join(strings.Fields(line), "")
						repeats[bare]++
						sum := sha256.Sum256(fmt.Append(nil, repeats[bare], " ", bare))
						digests = append(digests, fmt.Sprintf("%s@%x", name, sum[:6]))
					}
				}
			}
			return digests, nil
		},
	}
}

// labels drops the digest from each "label@digest", and then the repeats.
func labels(_ flow.Scope, entries []string) ([]string, error) {
	all, seen := []string{}, map[string]bool{}
	for _, entry := range entries {
		if at := strings.LastIndex(entry, "@"); at >= 0 {
			entry = entry[:at]
		}
		if !seen[entry] {
			seen[entry], all = true, append(all, entry)
		}
	}
	return all, nil
}
