package setup

import (
	"bytes"
	"fmt"

	"github.com/tailscale/hujson"

	"github.com/flowgate/flowgate/cmd/internal/hosts"
	"github.com/flowgate/flowgate/internal/text"
)

// rejection says why a host would not load settings that init can edit. Most
// skip such a file in silence, with all of its hooks.
func rejection(host *hosts.Host, content []byte) (problem, mend string) {
	t := targetOf(host)
	if t.module != nil {
		return "", ""
	}
	source := []byte(text.Decode(content))
	rejects := func(offset int, what string) string {
		return fmt.Sprintf("%s:%d: %s loads no hook from a file with %s", host.File, 1+bytes.Count(source[:offset], []byte("\n")), host.Title, what)
	}
	if t.takesBOM {
		content = bytes.TrimPrefix(content, []byte("\ufeff"))
	}
	if bytes.HasPrefix(content, []byte("\ufeff")) || bytes.IndexByte(content, 0) >= 0 {
		return rejects(0, "this encoding"), "save it as UTF-8 without a byte order mark"
	}
	// hujson wants a comment on the last line to be ended.
	standard, err := hujson.Standardize(append(bytes.Clone(source), '\n'))
	if err != nil {
		return "", "" // The attempt to edit it says what is wrong.
	}
	// Standardize blanks out comments and trailing commas, and moves nothing.
	for at := 0; at < len(source); at++ {
		switch {
		case source[at] == standard[at]:
		case source[at] == ',':
			return rejects(at, "a trailing comma"), "delete each such comma"
		case !t.takesComments:
			return rejects(at, "a comment"), "delete the comments"
		default:
			at += commentLength(source[at:])
		}
	}
	return "", ""
}

func commentLength(rest []byte) int {
	end := "\n"
	if bytes.HasPrefix(rest, []byte("/*")) {
		end = "*/"
	}
	comment, _, _ := bytes.Cut(rest[2:], []byte(end))
	return len(comment) + len(end) + 1
}
