package eval

import (
	"fmt"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
)

// byCase gives the value of a definition that has cases.
func (e *Env) byCase(definition flow.Form) (any, error) {
	if definition.Joined {
		return e.joined(definition.Cases)
	}
	chosen, err := e.choose(definition.Cases)
	var value any
	switch {
	case err != nil:
	case chosen.Expr.Text != "":
		value, err = e.Value(chosen.Expr.Text)
	case chosen.Value.Data != nil:
		value, err = e.Render(chosen.Value.Data)
	default:
		value, err = e.Text(chosen.Text.Text)
	}
	if err != nil || definition.Param.Type == "" {
		return value, err
	}
	if value, err = definition.Param.Convert(value); err != nil {
		return nil, fmt.Errorf("%s: %w", chosen.Value.Pos, err)
	}
	return value, nil
}

// choose gives the first case that holds, or else one with an empty text.
func (e *Env) choose(cases []flow.Case) (flow.Case, error) {
	for _, one := range cases {
		if held, err := e.caseHolds(one); held || err != nil {
			return one, err
		}
	}
	return flow.Case{}, nil
}

func (e *Env) caseHolds(one flow.Case) (bool, error) {
	if one.If.Text == "" {
		return true, nil
	}
	held, err := e.Holds(one.If.Text)
	if err != nil {
		return false, fmt.Errorf("%s: %w", one.If.Pos, err)
	}
	return held, nil
}

// joined puts a space between the parts that hold, except at the start of a line.
func (e *Env) joined(parts []flow.Case) (string, error) {
	var out strings.Builder
	for _, part := range parts {
		held, err := e.caseHolds(part)
		var words string
		if held {
			words, err = e.Text(part.Text.Text)
		}
		if err != nil {
			return "", err
		}
		if words = strings.Trim(words, " "); words == "" {
			continue
		}
		if out.Len() > 0 && !strings.HasSuffix(out.String(), "\n") && words[0] != '\n' {
			out.WriteByte(' ')
		}
		if out.WriteString(words); roomAfter(out.String(), maxBuilt) < 0 {
			return "", tooLarge()
		}
	}
	return out.String(), nil
}
