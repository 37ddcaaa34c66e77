package plan

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/guards/internal/data"
	"github.com/flowgate/flowgate/guards/internal/markdown"
	"github.com/flowgate/flowgate/guards/internal/source"
	"github.com/flowgate/flowgate/internal/dynamic"
)

const (
	gatesKey  = "risk_gates"
	gatesForm = `expected "risk_gates: []", or a list of {task, kind, reason, confirmation}`
)

// Gate is a risk that the person must confirm.
type Gate struct {
	// Task is the Number of its task, or 0 for a risk of the whole plan.
	Task         int    `expr:"task" json:"task"`
	Kind         string `expr:"kind" json:"kind"`
	Reason       string `expr:"reason" json:"reason"`
	Confirmation string `expr:"confirmation" json:"confirmation"`
}

func (p *Plan) readGates(lines []markdown.Line) {
	numbers := map[string]int{}
	for _, task := range p.Tasks {
		numbers[strings.ToLower(task.ID)] = task.Number
	}
	for i := 0; i < len(lines); i++ {
		if lines[i].Kind != markdown.Comment && strings.HasPrefix(strings.ToLower(strings.TrimSpace(lines[i].Whole.Text)), gatesKey+":") {
			block := yamlBlock(lines[i:])
			p.GatesDeclared = true
			if !p.readGateList(block, numbers) {
				break
			}
			i += len(block) - 1
		}
	}
	p.readRisks(lines, numbers)
	for _, gate := range p.Gates {
		if gate.Task > 0 {
			p.Tasks[gate.Task-1].Gates = append(p.Tasks[gate.Task-1].Gates, gate)
		}
	}
}

func indent(line markdown.Line) int {
	return len(line.Whole.Text) - len(strings.TrimLeft(line.Whole.Text, " \t"))
}

// yamlBlock is the key on the first line with the lines of its value.
func yamlBlock(lines []markdown.Line) []markdown.Line {
	_, value, _ := strings.Cut(lines[0].Whole.Text, ":")
	value, _, _ = strings.Cut(value, " #")
	if strings.HasSuffix(strings.TrimSpace(value), "]") {
		return lines[:1]
	}
	end, flush := 1, true // flush: the list's dashes stand right below the key
	for i, line := range lines[1:] {
		content := strings.TrimSpace(line.Whole.Text)
		switch deeper := indent(line) > indent(lines[0]); {
		case content == "" || content[0] == '#' && line.Kind != markdown.Heading:
		case deeper || flush && strings.HasPrefix(content, "- ") || content == "]":
			end, flush = i+2, flush && (end > 1 || !deeper)
		default:
			return lines[:end]
		}
	}
	return lines[:end]
}

// readGateList reports whether the block was YAML.
func (p *Plan) readGateList(block []markdown.Line, numbers map[string]int) bool {
	line, yaml := block[0].Number, markdown.Written(p.file.Text, block)
	fields, err := data.Fields(source.File{Path: p.file.Path, Text: yaml, Skipped: line - 1})
	if err != nil {
		p.Problems = append(p.Problems, err.Error()+"; "+gatesForm)
		return false
	}
	for _, value := range fields {
		entries, isList := value.([]any)
		if !isList {
			p.file.Complain(&p.Problems, line, "%s", gatesForm)
		}
		for _, entry := range entries {
			gate, _ := entry.(map[string]any)
			field := func(name string) string { return dynamic.Text(gate[name]) }
			ids := dynamic.Texts(gate["task"])
			if len(ids) == 0 {
				ids = []string{""}
			}
			for _, id := range ids {
				number := numbers[strings.TrimPrefix(strings.ToLower(id), "task ")]
				if number == 0 {
					p.file.Complain(&p.Problems, line, "the gate %s names no task of this plan; %s", dynamic.Brief(entry), gatesForm)
				}
				p.Gates = append(p.Gates, Gate{number, field("kind"), field("reason"), field("confirmation")})
			}
		}
	}
	return true
}

// readRisks reads the layout whose risks are bullets that end "confirm: yes"
// or "confirm: no". Beside risk_gates, other risks are only prose.
func (p *Plan) readRisks(lines []markdown.Line, numbers map[string]int) {
	body, found := markdown.Under(lines, "risks")
	risks := slices.DeleteFunc(markdown.Entries(body), func(e markdown.Entry) bool { return markdown.SaysNone(e.Text) })
	listed := p.GatesDeclared
	if written := markdown.Written(p.file.Text, body); found && written != "" && markdown.SaysNone(written) {
		p.GatesDeclared = true
	}
	for _, risk := range risks {
		at := lastConfirm(risk.Text)
		answer := ""
		if at >= 0 {
			answer = strings.ToLower(markdown.Word(source.Span{Text: risk.Text[at+len("confirm"):]}).Text)
		}
		if answer != "yes" && answer != "no" {
			if !listed {
				p.file.Complain(&p.Problems, risk.Line, `expected a risk to end with "confirm: yes" or "confirm: no"`)
			}
			continue
		}
		p.GatesDeclared = true
		if answer == "yes" {
			reason := strings.TrimRight(risk.Text[:at], " *`(—–-,;")
			id, _, _ := markdown.Numbered(reason, "task")
			p.Gates = append(p.Gates, Gate{Task: numbers[strings.ToLower(id)], Reason: reason, Confirmation: reason})
		}
	}
}

func lastConfirm(text string) int {
	for at := len(text) - len("confirm"); at >= 0; at-- {
		if strings.EqualFold(text[at:at+len("confirm")], "confirm") {
			return at
		}
	}
	return -1
}
