// Package verdict judges review files: JSON or YAML records, and Markdown
// reports with the verdict in their frontmatter.
package verdict

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/guards/internal/data"
	"github.com/flowgate/flowgate/guards/internal/markdown"
	"github.com/flowgate/flowgate/guards/internal/source"
	"github.com/flowgate/flowgate/internal/dynamic"
)

// The values of Verdict.Status.
const (
	Pass    = "pass"
	Partial = "partial"
	Fail    = "fail"
)

// Verdict is the worst of what some files say.
type Verdict struct {
	Status string `expr:"status" json:"status" values:"pass partial fail"`
	// Reasons say why it is no pass.
	Reasons  []string  `expr:"reasons" json:"reasons"`
	Unmet    []string  `expr:"unmet" json:"unmet"`
	Findings []Finding `expr:"findings" json:"findings"`
}

// Judge reads the files. Each of the problems, such as a missing file, fails it.
func Judge(files []source.File, problems []string) Verdict {
	v := Verdict{Status: Pass, Reasons: []string{}, Unmet: []string{}, Findings: []Finding{}}
	for _, problem := range problems {
		v.lower(Fail, problem)
	}
	if len(files)+len(problems) == 0 {
		v.lower(Fail, "there is no verdict file")
	}
	for _, file := range files {
		if err := (record{&v, file}).read(); err != nil {
			v.lower(Fail, err.Error())
		}
	}
	return v
}

func (v *Verdict) lower(status, reason string) {
	if status == Pass {
		return
	}
	if v.Status != Fail {
		v.Status = status
	}
	v.Reasons = append(v.Reasons, reason)
}

// record adds one file to a verdict.
type record struct {
	verdict *Verdict
	file    source.File
}

func (r record) atBest(status, format string, args ...any) {
	r.verdict.lower(status, r.file.Path+": "+fmt.Sprintf(format, args...))
}

func (r record) read() error {
	if extension := strings.ToLower(path.Ext(r.file.Path)); extension == ".md" || extension == ".markdown" {
		return r.readReport()
	}
	value, err := data.Read(r.file)
	if err != nil {
		return err
	}
	fields, _ := value.(map[string]any)
	r.readFields(fields, `{"status": "pass"}, "partial" or "fail"`)
	return nil
}

func (r record) readReport() error {
	lines := markdown.Scan(r.file.Text)
	fields, err := data.Fields(source.File{Path: r.file.Path, Text: markdown.Frontmatter(r.file.Text, lines)})
	if err != nil {
		return err
	}
	r.readFields(fields, "frontmatter with verdict: PASS, PASS_WITH_GAPS, FAIL or BLOCKED")
	r.readFindingTables(lines)
	return nil
}

// entries are a map's values by lower-case key, so that "Status" is not
// overlooked beside "status".
type entries map[string][]any

func fold(value any) entries {
	fields, _ := value.(map[string]any)
	folded := entries{}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if fields[key] != nil {
			lower := strings.ToLower(key)
			folded[lower] = append(folded[lower], fields[key])
		}
	}
	return folded
}

// text joins the values under the keys.
func (e entries) text(keys ...string) string {
	var parts []string
	for _, key := range keys {
		if part := dynamic.Text(e[key]); part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, " — ")
}

// items are the items of the lists under the keys. A lone value is one item.
func (e entries) items(keys ...string) []any {
	var items []any
	for _, key := range keys {
		for _, value := range e[key] {
			if list, ok := value.([]any); ok {
				items = append(items, list...)
			} else if _, isCount := value.(int); !isCount && value != "" {
				items = append(items, value)
			}
		}
	}
	return items
}

func word(value any) string {
	return strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(strings.TrimSpace(dynamic.Text(value))))
}

func (r record) readFields(value map[string]any, expected string) {
	fields := fold(value)
	if !r.readClaims(fields) {
		r.atBest(Fail, "gives no verdict; expected %s", expected)
	}
	r.readCriteria(fields)
	r.readChecks(fields)
	r.readCounts(fields)
	for _, finding := range fields.items("findings", "new_findings") {
		r.readFinding(finding)
	}
}

// readClaims takes in what the file says of itself, and reports whether it does.
func (r record) readClaims(fields entries) (claimed bool) {
	because := ""
	if reason := fields.text("reason", "reasons"); reason != "" {
		because = ": " + reason
	}
	for _, key := range []string{"status", "verdict"} {
		for _, claim := range fields[key] {
			claimed = true
			if _, isText := claim.(string); !isText {
				claim = dynamic.JSON(claim) + " (not text)"
			}
			switch word(claim) {
			case "pass":
			case "partial", "pass_with_gaps":
				r.atBest(Partial, "%s is %s%s", key, claim, because)
			case "fail", "blocked", "incomplete":
				r.atBest(Fail, "%s is %s%s", key, claim, because)
			default:
				r.atBest(Fail, "%s is %s; expected pass, partial or fail", key, dynamic.Brief(claim))
			}
		}
	}
	switch word(fields["review"]) {
	case "incomplete":
		r.atBest(Fail, "the review is incomplete%s", because)
		return true
	case "complete":
		// Such a record has no status of its own: its lists are the verdict.
		return claimed || len(fields["findings"])+len(fields["criteria"]) > 0
	}
	return claimed
}

func (r record) readCriteria(fields entries) {
	unmet := func(state, criterion string) {
		r.verdict.Unmet = append(r.verdict.Unmet, criterion)
		r.atBest(Partial, "%s: %s", state, criterion)
	}
	for _, criterion := range fields.items("unmet_criteria", "unmet") {
		unmet("unmet", dynamic.Text(criterion))
	}
	// A record of a test run only lists the criteria; judging them is the review's job.
	listsOnly := len(fields["tests"]) > 0 && len(fields["review"]) == 0
	for _, item := range fields.items("criteria") {
		criterion := fold(item)
		name := criterion.text("text")
		if name == "" {
			name = dynamic.Text(item)
		}
		switch state := word(criterion["status"]); {
		case state == "met" || state == "unverified" && listsOnly:
		case state == "unmet" || state == "unverified":
			unmet(state, name)
		default:
			unmet(`not given as "status": "met"`, name)
		}
	}
}

func (r record) readChecks(fields entries) {
	for _, tests := range fields["tests"] {
		switch status := word(fold(tests)["status"]); status {
		case "", "passed", "pass":
		case "not_run":
			r.atBest(Partial, "the tests were not run")
		default:
			r.atBest(Fail, "tests.status is %s", status)
		}
	}
	for _, compliance := range fields["tdd_compliance"] {
		if word(fold(compliance)["compliant"]) == "false" {
			r.atBest(Partial, "tdd_compliance.compliant is false")
		}
	}
}

// readCounts holds a report's own numbers against its verdict.
func (r record) readCounts(fields entries) {
	count := func(key string) (n int) {
		_, _ = fmt.Sscan(fields.text(key), &n) // what is no number counts as none
		return n
	}
	for _, limit := range [...]struct{ key, status string }{
		{"high_smells", Fail}, {"test_after", Fail}, {"no_test", Fail},
		{"likely", Partial}, {"mutants_survived", Partial}, {"unmet_criteria", Partial},
	} {
		if _, isList := first(fields[limit.key]).([]any); !isList && count(limit.key) > 0 {
			r.atBest(limit.status, "%s is %d", limit.key, count(limit.key))
		}
	}
	if covered, total := count("criteria_covered"), count("criteria_total"); len(fields["criteria_covered"]) > 0 && covered < total {
		r.atBest(Fail, "only %d of %d criteria are covered", covered, total)
	}
}

func first(values []any) any {
	if len(values) == 0 {
		return nil
	}
	return values[0]
}
