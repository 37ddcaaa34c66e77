package text

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that word is most likely a slip for, or "".
// Between equally near ones, swapped letters are likelier than missing ones.
func Nearest(word string, candidates []string) string {
	nearest, least := "", min(len(word)/3+2, len(word))
	for _, candidate := range candidates {
		distance := slips(strings.ToLower(word), strings.ToLower(candidate))
		if distance < least || distance == least && nearest != "" && len(nearest) != len(word) && len(candidate) == len(word) {
			nearest, least = candidate, distance
		}
	}
	return nearest
}

// slips is the edit distance, but two swapped letters are one slip and not two.
func slips(a, b string) int {
	distance := levenshtein.ComputeDistance(a, b)
	if distance == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b)))) {
		return 1
	}
	return distance
}
