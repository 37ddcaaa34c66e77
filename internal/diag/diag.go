// Package diag collects what is wrong with files that people write, each
// problem with its place and its mend.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-multierror"

	"github.com/flowgate/flowgate/internal/text"
)

// Pos is a place in a file. Line and Col count from 1, Col in characters.
type Pos struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Col  int    `json:"col"`
}

func (p Pos) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Col) }

// Start is the place of a problem that concerns a file as a whole.
func Start(file string) Pos { return Pos{File: file, Line: 1, Col: 1} }

// Diagnostic is one problem in a file.
type Diagnostic struct {
	Pos
	// Warning marks a likely mistake that does not stop the file from loading.
	Warning bool
	Message string
	// Hint says how to mend it.
	Hint string
	// Source is the line that Pos lies in.
	Source string
}

// Error gives "file:line:col: message", and the hint on a line of its own.
func (d Diagnostic) Error() string {
	message := fmt.Sprintf("%s: %s", d.Pos, d.Message)
	if d.Hint != "" {
		message += "\n  hint: " + d.Hint
	}
	return message
}

// Sentence gives the message and the hint on one line, without the place.
func (d Diagnostic) Sentence() string { return strings.TrimSuffix(d.Message+"; "+d.Hint, "; ") }

// Draft is a recorded Diagnostic that can still be given its hint.
type Draft Diagnostic

// Hintf sets the hint.
func (d *Draft) Hintf(format string, args ...any) { d.Hint = fmt.Sprintf(format, args...) }

// Suggest hints at the choice that word is a slip for, or else lists them.
func (d *Draft) Suggest(word string, choices []string) {
	const mostShown = 30
	// Edit distance counts two swapped letters as two slips, and an ending as many.
	letters := func(s string) []byte { return slices.Sorted(slices.Values([]byte(s))) }
	swapped := func(choice string) bool {
		return len(choice) == len(word) && slices.Equal(letters(choice), letters(word))
	}
	shortened := func(choice string) bool {
		return min(len(choice), len(word)) >= 3 && (strings.HasPrefix(choice, word) || strings.HasPrefix(word, choice))
	}
	if before, after, found := strings.Cut(word, ":"); found && before != "" && after != "" && after[0] != ' ' {
		d.Hintf("YAML needs a space after the colon: %s: …", before)
	} else if nearest := cmp.Or(first(choices, swapped), text.Nearest(word, choices), first(choices, shortened)); nearest != "" {
		d.Hint = didYouMean(nearest)
	} else if len(choices) > 0 {
		d.Hintf("choose from: %s", text.List(slices.Sorted(slices.Values(choices)), mostShown))
	}
}

func didYouMean(word string) string { return fmt.Sprintf("did you mean %q?", word) }

func first(choices []string, fits func(string) bool) string {
	if i := slices.IndexFunc(choices, fits); i >= 0 {
		return choices[i]
	}
	return ""
}

// maxKept limits the errors of a Report, and its warnings.
const maxKept = 500

// Report gathers diagnostics. The zero value is ready for use.
type Report struct {
	found, causes    []*Draft
	errors, warnings int
	lines            map[string][]string
}

// SetSource gives the lines of a file, for diagnostics to quote.
func (r *Report) SetSource(file string, lines []string) {
	if r.lines == nil {
		r.lines = map[string][]string{}
	}
	r.lines[file] = lines
}

// Errorf records an error, and returns it so that it can be given a hint.
func (r *Report) Errorf(pos Pos, format string, args ...any) *Draft {
	r.errors++
	return r.add(&Draft{Pos: pos, Message: fmt.Sprintf(format, args...)}, r.errors)
}

// Causef records an error from which any other may follow. While there are such
// errors, only they are listed.
func (r *Report) Causef(pos Pos, format string, args ...any) *Draft {
	d := r.Errorf(pos, format, args...)
	r.causes = append(r.causes, d)
	return d
}

// Causes is a new report with only what Causef has recorded.
func (r *Report) Causes() *Report {
	return &Report{causes: slices.Clone(r.causes), errors: len(r.causes)}
}

// Warnf records a warning, and returns it so that it can be given a hint.
func (r *Report) Warnf(pos Pos, format string, args ...any) *Draft {
	r.warnings++
	return r.add(&Draft{Pos: pos, Warning: true, Message: fmt.Sprintf(format, args...)}, r.warnings)
}

// add records the nth diagnostic of a severity.
func (r *Report) add(d *Draft, nth int) *Draft {
	if nth == maxKept+1 {
		message := fmt.Sprintf("there are more problems than the limit of %d; the rest are not shown", maxKept)
		r.found = append(r.found, &Draft{Pos: d.Pos, Warning: d.Warning, Message: message})
	}
	if nth > maxKept {
		return d
	}
	if lines := r.lines[d.File]; d.Line >= 1 && d.Line <= len(lines) {
		d.Source = lines[d.Line-1]
	}
	r.found = append(r.found, d)
	return d
}

// Errors counts the errors so far.
func (r *Report) Errors() int { return r.errors }

// Suggests reports whether some slip was taken to mean the word.
func (r *Report) Suggests(word string) bool {
	hint := didYouMean(word)
	return slices.ContainsFunc(r.found, func(d *Draft) bool { return d.Hint == hint })
}

// Crowded reports whether diagnostics are being dropped, so that a search for
// the exact place or the nearest name, which takes time, can be left out.
func (r *Report) Crowded() bool { return max(r.errors, r.warnings) > maxKept }

// Diagnostics lists what was found, by file and place. A problem that was met
// twice, through an alias or in a shared base, is listed once.
func (r *Report) Diagnostics() []Diagnostic {
	found := r.found
	if len(r.causes) > 0 {
		found = r.causes
	}
	list := make([]Diagnostic, len(found))
	for i, d := range found {
		list[i] = Diagnostic(*d)
	}
	return Sorted(list)
}

// Sorted puts diagnostics in order, in place, and drops the repeats.
func Sorted(list []Diagnostic) []Diagnostic {
	slices.SortStableFunc(list, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Col-b.Col, cmp.Compare(a.Message, b.Message))
	})
	return slices.CompactFunc(list, func(a, b Diagnostic) bool { return a.Pos == b.Pos && a.Message == b.Message })
}

// Err is a multierror of the Diagnostics that are errors, or nil.
func (r *Report) Err() error {
	all := &multierror.Error{ErrorFormat: onePerLine}
	for _, d := range r.Diagnostics() {
		if !d.Warning {
			all.Errors = append(all.Errors, d)
		}
	}
	return all.ErrorOrNil()
}

// onePerLine is short enough for a hook's reply, however broken the file.
func onePerLine(errs []error) string {
	const mostShown = 20
	var lines []string
	for _, err := range errs[:min(len(errs), mostShown)] {
		lines = append(lines, err.Error())
	}
	if rest := len(errs) - mostShown; rest > 0 {
		lines = append(lines, fmt.Sprintf("and %d more; `flowgate validate` lists them all", rest))
	}
	return strings.Join(lines, "\n")
}
