package engine

import "slices"

// union is sorted, and never nil.
func union(a, b []string) []string {
	all := append(append([]string{}, a...), b...)
	slices.Sort(all)
	return slices.Compact(all)
}

func except(list, unwanted []string) []string {
	set := make(map[string]bool, len(unwanted))
	for _, item := range unwanted {
		set[item] = true
	}
	return slices.DeleteFunc(slices.Clone(list), func(item string) bool { return set[item] })
}

func within(list, wanted []string) []string { return except(list, except(list, wanted)) }
