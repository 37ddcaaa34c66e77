package plan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/guards/internal/markdown"
	"github.com/flowgate/flowgate/internal/conventional"
)

// Task is one task of a plan.
type Task struct {
	// Number is its place in the plan, from 1; ID is what the plan calls it.
	Number int    `expr:"number" json:"number"`
	ID     string `expr:"id" json:"id"`
	Title  string `expr:"title" json:"title"`
	Line   int    `expr:"line" json:"line"`
	// Text is the whole task, as written.
	Text string `expr:"text" json:"text"`
	// Commit is the planned subject: of several, the first that is no test's.
	Commit string `expr:"commit" json:"commit"`
	Type   string `expr:"type" json:"type"`
	Scope  string `expr:"scope" json:"scope"`
	// Verify, NoTest and Untested are the values of its markers.
	Verify       string `expr:"verify" json:"verify"`
	NoTest       string `expr:"no_test" json:"no_test"`
	Untested     string `expr:"untested" json:"untested"`
	Verification string `expr:"verification" json:"verification"`
	// Command is Verification, if that is given as a line that is to succeed.
	Command   string   `expr:"command" json:"command"`
	Files     []string `expr:"files" json:"files"`
	Allowed   []string `expr:"allowed" json:"allowed"`
	Forbidden []string `expr:"forbidden" json:"forbidden"`
	// BugWords are the words of its title and What field that suggest a bug.
	BugWords []string `expr:"bug_words" json:"bug_words"`
	Gates    []Gate   `expr:"gates" json:"gates"`
}

// readTasks takes the headings "Task N", or else the bullets below "Tasks".
func (p *Plan) readTasks(lines []markdown.Line) {
	var starts []markdown.Section
	for _, section := range markdown.Sections(lines) {
		if _, _, isTask := markdown.Numbered(section.Heading.Text, "task"); isTask {
			starts = append(starts, section)
		}
	}
	if len(starts) == 0 {
		starts = bulletTasks(lines)
	}
	seen := map[string]int{}
	for i, start := range starts {
		end := start.Heading.Number
		if len(start.Body) > 0 {
			end = start.Body[len(start.Body)-1].Number
		}
		if i+1 < len(starts) {
			end = min(end, starts[i+1].Heading.Number-1)
		}
		task := p.readTask(lines[start.Heading.Number-1 : end])
		if seen[task.ID] > 0 {
			p.file.Complain(&p.Problems, task.Line, "task %s is also on line %d; give each its own number", task.ID, seen[task.ID])
		}
		seen[task.ID], p.Tasks = task.Line, append(p.Tasks, task)
	}
}

func bulletTasks(lines []markdown.Line) []markdown.Section {
	body, _ := markdown.Under(lines, "tasks")
	var starts []markdown.Section
	for i, line := range body {
		name, _, _ := line.Field()
		if line.Item && line.Depth == 1 && !isTaskField(name) {
			starts = append(starts, markdown.Section{Heading: line, Body: body[i+1:]})
		}
	}
	return starts
}

func isTaskField(name string) bool {
	return slices.Contains([]string{"what", "files", "steps", "verification", "commit", "allowed paths", "forbidden paths"}, name)
}

func (p *Plan) readTask(lines []markdown.Line) Task {
	head, body := lines[0], lines[1:]
	task := Task{
		Number: len(p.Tasks) + 1, Line: head.Number, Text: markdown.Written(p.file.Text, lines), Gates: []Gate{},
		Verify: p.verifyMarker(lines), NoTest: reason(lines, "NO-TEST"), Untested: reason(lines, "UNTESTED"),
		Files: pathField(body, "files", "file"), Allowed: pathField(body, "allowed paths", "allowed"),
		Forbidden: pathField(body, "forbidden paths", "forbidden"),
	}
	title := head.Text
	if box, ok := head.Box(); ok {
		title = box.Label.Text
	}
	var numbered bool
	if task.ID, task.Title, numbered = markdown.Numbered(withoutMarkers(title), "task"); !numbered {
		task.ID, task.Title = strconv.Itoa(task.Number), withoutMarkers(title)
	}
	if check := markdown.FieldValues(body, "verification", "check"); len(check) > 0 {
		task.Verification = append(markdown.CodeSpans(check[0]), withoutMarkers(check[0]))[0]
		task.Command = commandOf(check[0])
	}
	task.readCommit(markdown.FieldValues(body, "commit", "commits", "commit message"))
	task.BugWords = markdown.Phrases(task.Title+"\n"+withoutMarkers(strings.Join(markdown.FieldValues(body, "what"), "\n")),
		p.bugWords...)
	return task
}

// commandOf joins the code spans that a field begins with. It gives "" for a field
// that describes something, such as a file or a command that is meant to fail.
func commandOf(field string) string {
	var lines []string
	rest := strings.TrimPrefix(strings.TrimPrefix(withoutMarkers(field), "Run "), "run ")
	for strings.HasPrefix(rest, "`") && len(markdown.CodeSpans(rest)) > 0 {
		line := markdown.CodeSpans(rest)[0]
		_, after, _ := strings.Cut(strings.TrimLeft(rest, "`"), line)
		lines, rest = append(lines, line), strings.TrimPrefix(strings.TrimLeft(after, " "), "`")
		rest = strings.TrimPrefix(strings.TrimPrefix(strings.TrimLeft(rest, ",;&. "), "and "), "then ")
	}
	meantToFail := markdown.Phrases(rest, "fail", "fails", "exits 1", "exits 2", "exit 1", "exit 2", "code 1", "code 2", "status 1", "non-zero", "nonzero")
	if len(meantToFail) > 0 || rest != "" && len(lines) == 1 && !strings.Contains(lines[0], " ") {
		return ""
	}
	return strings.Join(lines, " && ")
}

// DefaultBugWords are the words that suggest a bug, for a flow that gives none.
func DefaultBugWords() []string {
	return []string{
		"fix", "fixes", "bug", "bugs", "broken", "regression", "crash", "crashes", "error", "incorrect", "wrong", "fails",
		"doesn't work",
	}
}

func (t *Task) readCommit(values []string) {
	for _, value := range values {
		subjects := []string{withoutMarkers(value)}
		if kind, _ := conventional.Parse(subjects[0]); kind == "" && strings.Contains(value, "`") {
			subjects = markdown.CodeSpans(value)
		}
		for _, subject := range subjects {
			subject = strings.Trim(strings.TrimPrefix(subject, "git commit -m "), `"'`)
			kind, scope := conventional.Parse(subject)
			if t.Commit == "" || kind != "" && (t.Type == "" || t.Type == "test" && kind != "test") {
				t.Commit, t.Type, t.Scope = subject, kind, scope
			}
		}
	}
}

// reason is the value of a marker, and never empty if the marker is there.
func reason(lines []markdown.Line, marker string) string {
	if found := markdown.Markers(lines, marker); len(found) > 0 {
		return cmp.Or(found[0].Text, "no reason given")
	}
	return ""
}

func pathField(lines []markdown.Line, names ...string) []string {
	found := []string{}
	for _, value := range markdown.FieldValues(lines, names...) {
		found = append(found, paths(withoutMarkers(value))...)
	}
	return found
}

// withoutMarkers keeps brackets with no colon, as in the path "[[...slug]]".
func withoutMarkers(text string) string {
	var kept strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "[[")
		inside, after, closed := strings.Cut(rest, "]]")
		if !closed {
			return strings.TrimSpace(kept.String() + text)
		}
		if strings.Contains(inside, ":") {
			kept.WriteString(strings.TrimRight(before, " "))
		} else {
			kept.WriteString(text[:len(text)-len(after)])
		}
		text = after
	}
}
