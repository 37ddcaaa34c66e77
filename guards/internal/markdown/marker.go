package markdown

import "strings"

// Markers lists the values of the markers "[[ NAME: value ]]" with a name, in
// any case. A marker may wrap, and one never closed ends with its paragraph.
func Markers(lines []Line, name string) []Entry {
	markers := []Entry{}
	for i, line := range lines {
		if !line.Prose() {
			continue
		}
		pieces := strings.Split(line.Text, "[[")
		for at, piece := range pieces[1:] {
			piece = strings.TrimLeft(piece, space+"[")
			if len(piece) < len(name) || !strings.EqualFold(piece[:len(name)], name) {
				continue
			}
			value := strings.TrimLeft(piece[len(name):], space)
			if value != "" && value[0] != ':' && value[0] != ']' {
				continue
			}
			if at == len(pieces)-2 {
				value = untilClosed(value, lines[i+1:])
			}
			value, _, _ = strings.Cut(value, "]]")
			markers = append(markers, Entry{strings.TrimSpace(strings.TrimPrefix(value, ":")), line.Number})
		}
	}
	return markers
}

func untilClosed(first string, following []Line) string {
	parts := []string{first}
	for _, line := range following {
		if strings.Contains(parts[len(parts)-1], "]]") || !line.Continues || strings.Contains(line.Text, "[[") {
			break
		}
		parts = append(parts, line.Text)
	}
	return strings.Join(parts, " ")
}
