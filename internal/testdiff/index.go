package testdiff

import (
	"path"
	"strings"

	"github.com/flowgate/flowgate/internal/testcases"
)

// index finds the test in the changed files that a runner's id stands for.
type index struct {
	partOf func(*test) *part
	known  map[id]*test
	// byName has each test under its name and each place that an id could give for it.
	byName map[[2]string][]*test
	// templates holds, by file, the tests whose titles are filled in when they run.
	templates map[string][]template
}

type template struct {
	test *test
	// pieces are the fixed parts of the title.
	pieces []string
}

func newIndex(tests []*test, partOf func(*test) *part) *index {
	x := &index{partOf: partOf, known: map[id]*test{}, byName: map[[2]string][]*test{}, templates: map[string][]template{}}
	for _, t := range tests {
		p := partOf(t)
		if p == nil {
			continue
		}
		for _, place := range placesOf(p.scope.file) {
			x.byName[[2]string{place, p.Name}] = append(x.byName[[2]string{place, p.Name}], t)
		}
		if pieces := fixedPieces(p.Name); pieces != nil {
			x.templates[p.scope.file] = append(x.templates[p.scope.file], template{t, pieces})
		}
	}
	return x
}

// placesOf gives the keys under which placesIn looks for the tests of a file.
func placesOf(file string) []string {
	switch testcases.Language(file) {
	case ".go":
		return []string{"go " + path.Base(path.Dir(file))}
	case ".rs":
		return []string{"rust"}
	}
	return []string{file, stemOf(file)}
}

// placesIn gives the keys of the files that an id may come from, the likeliest first.
func placesIn(i id) []string {
	switch {
	case i.file != "":
		return []string{i.file}
	case i.inGo:
		return []string{"go " + path.Base(strings.TrimSuffix(i.place, "::")), "go ."}
	case strings.Contains(i.place, "::"):
		return []string{"rust"}
	}
	return wordsIn(i.place)
}

func wordsIn(place string) []string {
	return strings.FieldsFunc(place, func(r rune) bool { return strings.ContainsRune("./:#$> ", r) })
}

func (x *index) find(i id) *test {
	if t := x.known[i]; t != nil {
		return t
	}
	names := []string{i.name}
	if method, _, _ := strings.Cut(strings.TrimPrefix(i.parameters, "/"), "/"); i.inGo && strings.HasPrefix(method, "Test") {
		// The methods of a testify suite run as subtests.
		names = []string{method, i.name}
	}
	for _, name := range names {
		for _, place := range placesIn(i) {
			if candidates := x.byName[[2]string{place, name}]; candidates != nil {
				return x.closest(candidates, i)
			}
		}
	}
	var fitting []*test
	most := 0
	for _, t := range x.templates[i.file] {
		size := len(strings.Join(t.pieces, ""))
		if size < most || !fits(t.pieces, i.name) {
			continue
		}
		if size > most {
			fitting, most = nil, size
		}
		fitting = append(fitting, t.test)
	}
	// A title that is all made up cannot be told from another such.
	if most == 0 {
		return nil
	}
	return x.closest(fitting, i)
}

// closest picks the test whose file and groups are most like the id's.
func (x *index) closest(candidates []*test, i id) *test {
	if len(candidates) == 1 {
		return candidates[0]
	}
	words := setOf(wordsIn(i.place))
	best, most := candidates[0], -1<<31
	for _, t := range candidates {
		p, score := x.partOf(t), 0
		for _, word := range wordsIn(p.scope.file + "/" + p.scope.path) {
			if words[word] {
				score += 2
			} else {
				score--
			}
		}
		if score > most {
			best, most = t, score
		}
	}
	return best
}

// fixedPieces splits a title at %s, $name, ${code} and #{code}. It gives nil if there is none.
func fixedPieces(title string) []string {
	var pieces []string
	for {
		at := strings.IndexAny(title, "%$#")
		if at < 0 || at == len(title)-1 {
			break
		}
		pieces, title = append(pieces, title[:at]), title[at+1:]
		if title[0] == '{' {
			_, title, _ = strings.Cut(title, "}")
		} else if end := strings.IndexAny(title, " ,)]'\""); end >= 0 {
			title = title[end:]
		} else {
			title = ""
		}
	}
	if pieces == nil {
		return nil
	}
	return append(pieces, title)
}

func fits(pieces []string, title string) bool {
	title, ok := strings.CutPrefix(title, pieces[0])
	for _, piece := range pieces[1 : len(pieces)-1] {
		if ok {
			_, title, ok = strings.Cut(title, piece)
		}
	}
	return ok && strings.HasSuffix(title, pieces[len(pieces)-1])
}
