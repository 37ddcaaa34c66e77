package view

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/internal/dynamic"
)

// now is how a run or a walk stands after its last step.
type now struct {
	Instructions string  `json:"instructions,omitempty"`
	Progress     string  `json:"progress,omitempty"`
	Question     string  `json:"question,omitempty"`
	Exits        []exit  `json:"exits,omitempty"`
	Values       []named `json:"values,omitempty"`
}

// named is a row of a table of two columns.
type named struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// exit has its Why in words, and Conditions where the expressions say more.
type exit struct {
	engine.Exit
	Conditions string `json:"conditions,omitempty"`
	// Behind is set if an earlier way would take the same event.
	Behind bool `json:"behind,omitempty"`
	// Sender is "person" or "agent" for a fired event, which may have a Description and Fields.
	Sender      string  `json:"sender,omitempty"`
	Description string  `json:"description,omitempty"`
	Fields      []field `json:"fields,omitempty"`
}

// field is a param, or a field of an event's data.
type field struct {
	Name        string   `json:"name"`
	Description string   `json:"description,omitempty"`
	Default     string   `json:"default"`
	Required    bool     `json:"required,omitempty"`
	Values      []string `json:"values,omitempty"`
}

// nowOf looks at the project as it is, as `flowgate status` does.
func nowOf(view runner.View) now {
	run, project := view.Run, &envWatch{World: view.World}
	n := now{Progress: engine.Progress(view.Program, run, project), Question: run.Turn.Question}
	if !run.Over() {
		n.Instructions = engine.Instructions(view.Program, run, project)
		n.Exits = exitsOf(view.Program, run, engine.Exits(view.Program, run, project))
	}
	n.Progress, n.Instructions = project.hide(n.Progress), project.hide(n.Instructions)
	for i, e := range n.Exits {
		n.Exits[i].Why, n.Exits[i].Conditions = project.hide(e.Why), project.hide(e.Conditions)
	}
	for _, frame := range run.Frames {
		if vars, err := engine.ReadVars(frame.Vars, view.World); err == nil {
			frame.Vars = vars
		}
		n.Values = append(n.Values, valuesOf(view.Program, frame)...)
	}
	return n
}

func exitsOf(program *flow.Program, run engine.Run, found []engine.Exit) []exit {
	var exits []exit
	for _, way := range found {
		// That a nested flow has not ended is plain from the picture.
		if strings.HasPrefix(way.Event, flow.FlowPrefix) {
			continue
		}
		e := exit{Exit: way, Behind: slices.ContainsFunc(exits, func(earlier exit) bool {
			return earlier.Event == way.Event && earlier.To != "" && earlier.Open != nil && *earlier.Open
		})}
		if e.Why = way.WhyInWords(); e.Why != way.Why {
			e.Conditions = way.Why
		}
		if way.Fired() {
			e.Sender = "agent"
			for _, frame := range run.Frames {
				if event, declared := program.Flow(frame.Flow).Events[way.Event]; declared {
					if e.Description, e.Fields = event.Description, fieldsOf(event.Data); event.Human {
						e.Sender = "person"
					}
				}
			}
		}
		exits = append(exits, e)
	}
	return exits
}

// heedRules takes back "open" from a stop if rules refused the last one. Rules are
// checked only at a stop, so once anything else has happened the way is untried.
func heedRules(exits []exit, steps []step) {
	for i, s := range slices.Backward(steps) {
		if s.Event != flow.Stop && len(s.Moves) == 0 {
			continue
		}
		if s.Event != flow.Stop || s.Refusal == nil || len(s.Refusal.Breaches) == 0 {
			return
		}
		var rules []string
		for _, breach := range s.Refusal.Breaches {
			rules = append(rules, breach.Rule)
		}
		for j, e := range exits {
			if e.Event == flow.Stop && (e.Open == nil || *e.Open) {
				exits[j].Open, exits[j].Why = nil, "At the last stop the work did not keep to: "+strings.Join(slices.Compact(rules), ", ")
				if i == len(steps)-1 {
					exits[j].Open = new(false)
				}
			}
		}
		return
	}
}

func fieldsOf(declared []flow.Declaration) []field {
	var fields []field
	for _, d := range declared {
		f := field{Name: d.Name, Description: d.Description, Required: d.Default.Data == nil, Values: dynamic.Texts(d.Values)}
		if !f.Required {
			f.Default = dynamic.Text(d.Default.Data)
		}
		if strings.Contains(f.Default, "{{") {
			f.Default = "(worked out at the start)"
		}
		fields = append(fields, f)
	}
	return fields
}

// valuesOf lists the params and vars of a frame that are not as they are declared.
func valuesOf(program *flow.Program, frame engine.Frame) []named {
	f := program.Flow(frame.Flow)
	values := map[string]any{}
	for _, part := range []struct {
		declared []flow.Declaration
		values   map[string]any
	}{{f.Params, frame.Params}, {f.Vars, frame.Vars}} {
		for _, d := range part.declared {
			if value, has := part.values[d.Name]; has && !reflect.DeepEqual(value, d.Default.Data) {
				values[frame.Flow+"."+d.Name] = value
			}
		}
	}
	return listed(values)
}

func listed(values map[string]any) []named {
	var rows []named
	for _, name := range slices.Sorted(maps.Keys(values)) {
		rows = append(rows, named{name, dynamic.Brief(values[name])})
	}
	return rows
}
