package testdiff

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

type verdict int

const (
	unchanged verdict = iota
	added
	edited
	skipped
	removed
)

// test is one test at both moments. It lacks before or after if it was added or
// removed, and both if only a runner knows of it.
type test struct {
	before, after *part
	verdict       verdict
	// was and now are what the runner listed for it.
	was, now runs
	// ids, if any, are what to call it instead of its name in the text.
	ids []string
}

func (t *test) labels() []string {
	switch {
	case t.ids != nil:
		return t.ids
	case t.before != nil && (t.after == nil || t.verdict == removed):
		return []string{t.before.label()}
	case t.after != nil:
		return []string{t.after.label()}
	}
	return nil
}

// matchTests finds each earlier test among the later ones, by the surest signs first.
func matchTests(before, after []*part) []*test {
	var tests []*test
	found := func(was, now *part) { tests = append(tests, &test{before: was, after: now, verdict: judge(was, now)}) }
	type key struct {
		file, scope, name string
		digest            digest
		hidden            bool
	}
	for _, keyOf := range []func(*part) key{
		func(p *part) key { return key{p.scope.file, p.scope.path, p.Name, p.digest, p.Hidden} },
		// A test that was edited in its place is not the same as a copy of its old text elsewhere.
		func(p *part) key { return key{file: p.scope.file, scope: p.scope.path, name: p.Name, hidden: p.Hidden} },
		func(p *part) key { return key{file: p.scope.file, name: p.Name, digest: p.digest} },
		func(p *part) key { return key{name: p.Name, digest: p.digest} },
		func(p *part) key { return key{file: p.scope.file, name: p.Name} },
	} {
		before, after = pair(before, after, keyOf, found)
	}
	// A name alone is no proof across files, and a test without its name must be nearly the same.
	before, after = pairAlike(before, after, func(p *part) string { return p.Name }, bodyShape, 0.6, found)
	before, after = pairAlike(before, after, func(p *part) string { return p.scope.file }, bodyShape, 0.75, found)
	before, after = pairAlike(before, after, func(*part) string { return "" }, bodyShape, 0.8, found)
	// When behaviour changes, its test is often written anew under much the same name.
	before, after = pairAlike(before, after, func(p *part) string { return p.scope.file }, nameShape, 0.55, found)
	for _, p := range before {
		tests = append(tests, &test{before: p, verdict: removed})
	}
	for _, p := range after {
		t := &test{after: p}
		if tests = append(tests, t); !p.Hidden {
			t.verdict = added
		}
	}
	return tests
}

func judge(was, now *part) verdict {
	_, newSkips := pair(was.Skips, now.Skips, func(mark string) string { return mark }, func(_, _ string) {})
	switch {
	case now.Hidden && !was.Hidden:
		return removed
	case len(newSkips) > 0:
		return skipped
	case was.digest != now.digest:
		return edited
	}
	return unchanged
}

// nearby is how far apart in order two tests may be and still be compared. It
// keeps the work linear when thousands are renamed.
const nearby = 25

// pairAlike pairs the tests that have one key and whose shapes are at least so
// much alike, the most alike first.
func pairAlike(before, after []*part, key func(*part) string, shapeOf func(*part) []uint32, least float64, found func(was, now *part)) (gone, came []*part) {
	if len(before) == 0 || len(after) == 0 {
		return before, after
	}
	type candidate struct {
		was, now *part
		score    float64
	}
	var candidates []candidate
	others, seen, shapes := map[string][]*part{}, map[string]int{}, map[*part][]uint32{}
	for _, p := range slices.Concat(before, after) {
		shapes[p] = shapeOf(p)
	}
	for _, p := range after {
		others[key(p)] = append(others[key(p)], p)
	}
	for _, was := range before {
		list, at := others[key(was)], seen[key(was)]
		seen[key(was)]++
		at = min(at, len(list))
		for _, now := range list[max(at-nearby, 0):min(at+nearby, len(list))] {
			if score := likeness(shapes[was], shapes[now]); score >= least {
				candidates = append(candidates, candidate{was, now, score})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	taken := map[*part]bool{}
	for _, c := range candidates {
		if !taken[c.was] && !taken[c.now] {
			taken[c.was], taken[c.now] = true, true
			found(c.was, c.now)
		}
	}
	free := func(p *part) bool { return !taken[p] }
	return keep(before, free), keep(after, free)
}

// bodyShape gives sorted hashes of the words and of their pairs. Without the pairs,
// all short tests would look alike.
func bodyShape(p *part) []uint32 {
	var shape []uint32
	for at, word := range p.Body {
		if shape = append(shape, hashOf(word)); at > 0 {
			shape = append(shape, hashOf(p.Body[at-1])*31+hashOf(word))
		}
	}
	slices.Sort(shape)
	return shape
}

// nameShape gives sorted hashes of the words of a name, or none for a name too
// short to tell a test from its neighbours.
func nameShape(p *part) []uint32 {
	const fewestWords = 4
	var spaced strings.Builder
	var previous rune
	for _, r := range p.Name {
		if unicode.IsUpper(r) && !unicode.IsUpper(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	var shape []uint32
	for word := range strings.FieldsFuncSeq(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if word != "test" && word != "should" {
			shape = append(shape, hashOf(word))
		}
	}
	if len(shape) < fewestWords {
		return nil
	}
	slices.Sort(shape)
	return shape
}

func hashOf(word string) uint32 {
	hash := uint32(2166136261)
	for _, b := range []byte(word) {
		hash = (hash ^ uint32(b)) * 16777619
	}
	return hash
}

// likeness is the share of two shapes that they have in common, from 0 to 1.
func likeness(a, b []uint32) float64 {
	total, common := len(a)+len(b), 0
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			a, b, common = a[1:], b[1:], common+2
		}
	}
	return float64(common) / float64(max(total, 1))
}
