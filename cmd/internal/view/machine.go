package view

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/cmd/internal/view/layout"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/picture"
	"github.com/flowgate/flowgate/internal/placeholder"
)

// machine is a program as the page draws it: a chart for each of its flows.
type machine struct {
	// Digest changes with anything in it.
	Digest string           `json:"digest"`
	Root   string           `json:"root"`
	Charts map[string]chart `json:"charts"`
}

type chart struct {
	layout.Drawing
	Description string  `json:"description,omitempty"`
	Params      []field `json:"params,omitempty"`
	// Whole is what holds in all of the flow's states.
	Whole  level            `json:"whole"`
	States map[string]level `json:"states"`
}

// level is what a state, or a whole flow, says.
type level struct {
	Pos          flow.Pos     `json:"pos"`
	Instructions []passage    `json:"instructions,omitempty"`
	Stop         string       `json:"stop,omitempty"`
	Policy       []policy     `json:"policy,omitempty"`
	Rules        []string     `json:"rules,omitempty"`
	Transitions  []transition `json:"transitions,omitempty"`
	YAML         string       `json:"yaml,omitempty"`
}

// passage is a text, or the passages of a case, and applies if its condition holds.
type passage struct {
	If    string    `json:"if,omitempty"`
	Else  bool      `json:"else,omitempty"`
	Text  string    `json:"text,omitempty"`
	Parts []passage `json:"parts,omitempty"`
}

// policy is one list, such as "Refuses writes to". Key is deny, confirm or allow.
type policy struct {
	Key     string   `json:"key"`
	Name    string   `json:"name"`
	Entries []string `json:"entries"`
}

type transition struct {
	When    string   `json:"when"`
	If      string   `json:"if,omitempty"`
	Require []string `json:"require,omitempty"`
	To      string   `json:"to,omitempty"`
}

// machineOf draws a program. If show is given, it writes each flow's YAML.
func machineOf(program *flow.Program, show func(name string) string) (*machine, error) {
	m := &machine{Root: program.Root, Charts: map[string]chart{}}
	for _, name := range program.FlowNames() {
		f := program.Flow(name)
		// The standing rules of a scenario with no flow have nothing to draw.
		if f.Initial == "" {
			continue
		}
		drawing, err := layout.Draw(picture.OutlineOf(program, name))
		if err != nil {
			return nil, fmt.Errorf("cannot draw %s: %w", name, err)
		}
		c := chart{Drawing: drawing, Description: f.Description, Params: fieldsOf(f.Params), Whole: levelOf(f, &f.Level, f.Pos), States: map[string]level{}}
		for _, rule := range f.Rules {
			c.Whole.Rules = append(c.Whole.Rules, rule.Name)
		}
		if show != nil {
			c.Whole.YAML = show(name)
		}
		written := statesIn(c.Whole.YAML)
		for _, name := range f.StateNames() {
			state := f.State(name)
			l := levelOf(f, &state.Level, state.Pos)
			l.Instructions, l.Stop, l.YAML = passagesOf(f, state.Instructions.Text), state.Stop, written[name]
			c.States[name] = l
		}
		m.Charts[name] = c
	}
	data, err := json.Marshal(m)
	m.Digest = fmt.Sprintf("%.8x", sha256.Sum256(data))
	return m, err
}

func levelOf(f *flow.Flow, from *flow.Level, pos flow.Pos) level {
	l := level{Pos: pos}
	for i, lists := range []flow.Policy{from.Deny, from.Confirm, from.Allow} {
		for j, list := range [][]flow.Text{lists.Write, lists.Read, lists.Add, lists.Shell, lists.Once, lists.Tools} {
			if list != nil {
				name := [...]string{"Refuses", "Asks the person about", "Allows only"}[i] + " " +
					[...]string{"writes to", "reads of", "added lines that match", "these commands", "the first use of", "these tools"}[j]
				entries := []string{}
				for _, entry := range list {
					entries = append(entries, inOneLine(passagesOf(f, entry.Text)))
				}
				l.Policy = append(l.Policy, policy{[...]string{"deny", "confirm", "allow"}[i], name, entries})
			}
		}
	}
	for _, handler := range slices.Concat(from.On, []flow.Handler{{Transitions: from.Always}}) {
		for _, t := range handler.Transitions {
			drawn := transition{When: picture.When(f, handler.Event, t), If: t.If.Text, To: t.To}
			for _, condition := range t.Require {
				drawn.Require = append(drawn.Require, condition.Text)
			}
			l.Transitions = append(l.Transitions, drawn)
		}
	}
	return l
}

// passagesOf spells out a text that was written by case, which loading replaced with a placeholder.
func passagesOf(f *flow.Flow, template string) []passage {
	if template == "" {
		return nil
	}
	var form flow.Form
	if parts, _ := placeholder.Split(template); len(parts) == 1 && parts[0].IsExpr {
		value, _ := f.Named(strings.TrimSpace(parts[0].Text))
		form = value.Form()
	}
	if len(form.Cases) == 0 || slices.ContainsFunc(form.Cases, func(c flow.Case) bool { return c.Expr.Text != "" || c.Value.Data != nil }) {
		return []passage{{Text: template}}
	}
	var passages []passage
	for i, c := range form.Cases {
		passages = append(passages, passage{If: c.If.Text, Else: i > 0 && !form.Joined, Parts: passagesOf(f, c.Text.Text)})
	}
	return passages
}

func inOneLine(passages []passage) string {
	var words []string
	for _, p := range passages {
		if words = append(words, p.Text+inOneLine(p.Parts)); p.If != "" {
			words = append(words, "(if "+p.If+")")
		}
	}
	return strings.Join(words, " ")
}
