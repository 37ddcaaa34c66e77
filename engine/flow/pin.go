package flow

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/flowgate/flowgate/engine/internal/wire"
	"github.com/flowgate/flowgate/engine/world"
)

// A pin is pinMagic, a version byte, the checksum of the rest, the table of
// file names, and the program. Every hook call decodes one, so each flow and
// each state is a section that is read only when it is asked for.
//
// The functions below describe the layout for both directions. Stored runs
// depend on it, so the untagged fields of a record never change. A new field gets
// the next free tag of its record, and a tag is never used for anything else.
// Version 1 is the same layout without the tagged fields.
const (
	pinMagic   = "flowgate pin\n"
	pinVersion = 2
	pinHeader  = len(pinMagic) + 1 + crc32.Size
)

var errDamagedPin = errors.New("the run's copy of its flows is damaged")

// Encode writes the program in the form that a run stores. Equal programs give
// equal bytes.
func (p *Program) Encode() []byte { return p.encode(pinVersion) }

func (p *Program) encode(version byte) []byte {
	body := wire.Encode(p.layout(version))
	header := append([]byte(pinMagic), version)
	return append(binary.BigEndian.AppendUint32(header, crc32.ChecksumIEEE(body)), body...)
}

// DecodeProgram reads what Program.Encode wrote.
func DecodeProgram(data []byte, library *Library) (*Program, error) {
	if len(data) < pinHeader || string(data[:len(pinMagic)]) != pinMagic {
		return nil, errDamagedPin
	}
	version, sum, body := data[len(pinMagic)], binary.BigEndian.Uint32(data[len(pinMagic)+1:]), data[pinHeader:]
	if version > pinVersion {
		return nil, fmt.Errorf("the run was stored by a newer flowgate (format %d; this one reads %d): upgrade flowgate", version, pinVersion)
	}
	p := &Program{Library: library}
	if version == 0 || crc32.ChecksumIEEE(body) != sum || !wire.Decode(body, p.layout(version)) {
		return nil, errDamagedPin
	}
	if version == 1 {
		p.Config.TestFiles = defaultTestFiles()
	}
	return p, nil
}

func (p *Program) layout(version byte) func(*wire.Coder) {
	return func(c *wire.Coder) {
		if version == 1 {
			c.WithoutFields()
		}
		p.code(c)
	}
}

func (p *Program) code(c *wire.Coder) {
	c.String(&p.Root)
	c.String(&p.request)
	wire.List(c, &p.inputs, func(c *wire.Coder, in *input) {
		c.String((*string)(&in.origin))
		c.String(&in.path)
		c.String(&in.sum)
		c.Fields().End()
	})
	c.String(&p.Config.Default)
	c.Int(&p.Config.RemindEvery)
	c.Int(&p.Config.StopLimit)
	wire.Map(c, &p.Config.Commands, func(c *wire.Coder, commands *[]world.Command) { wire.List(c, commands, codeCommand) })
	wire.Map(c, &p.Config.Params, func(c *wire.Coder, values *map[string]any) { wire.Map(c, values, (*wire.Coder).Value) })
	wire.Map(c, &p.flows, func(c *wire.Coder, flow *func() *Flow) { wire.Lazy(c, flow, codeFlow) })
	fields := c.Fields()
	wire.Field(fields, 1, &p.Config.TestFiles, codeStrings)
	wire.Field(fields, 2, &p.fallback.release, (*wire.Coder).Int)
	wire.Field(fields, 3, &p.fallback.names, codeStrings)
	wire.Field(fields, 4, (*string)(&p.Config.Mode), (*wire.Coder).String)
	wire.Field(fields, 5, &p.sources, codeStrings)
	fields.End()
}

func codeCommand(c *wire.Coder, command *world.Command) {
	c.String(&command.Run)
	c.String(&command.Dir)
	c.Int64((*int64)(&command.Timeout))
	c.Bool(&command.Cache)
	c.String(&command.JUnit)
	fields := c.Fields()
	wire.Field(fields, 1, &command.When, (*wire.Coder).String)
	fields.End()
}

func codeFlow(c *wire.Coder, f *Flow) {
	c.String(&f.Name)
	c.String(&f.Description)
	codeText(c, &f.Progress)
	codePos(c, &f.Pos)
	wire.List(c, &f.Params, codeDeclaration)
	wire.List(c, &f.Vars, codeDeclaration)
	wire.List(c, &f.Artifacts, codeText)
	f.named.Code(c, func(c *wire.Coder, named *Named) {
		codeText(c, &named.Expr)
		c.Bool(&named.IsGuard)
		codeText(c, &named.Message)
		fields, form := c.Fields(), named.Form()
		wire.Field(fields, 1, &form.Scope, codeStrings)
		wire.Field(fields, 2, &form.Cases, func(c *wire.Coder, cases *[]Case) { wire.List(c, cases, codeCase) })
		wire.Field(fields, 3, &form.Joined, (*wire.Coder).Bool)
		wire.Field(fields, 4, &form.Param, codeDeclaration)
		fields.End()
		if named.form == nil && (form.Scope != nil || form.Cases != nil) {
			named.form = &form
		}
	})
	wire.Map(c, &f.Events, func(c *wire.Coder, event *Event) {
		c.String(&event.Description)
		c.Bool(&event.Human)
		wire.List(c, &event.Phrases, (*wire.Coder).String)
		wire.List(c, &event.Data, codeDeclaration)
		fields := c.Fields()
		wire.Field(fields, 1, &event.Assent, (*wire.Coder).Bool)
		wire.Field(fields, 2, &event.MainOnly, (*wire.Coder).Bool)
		fields.End()
	})
	c.String(&f.Initial)
	wire.List(c, &f.Invariants, func(c *wire.Coder, invariant *Invariant) {
		codePos(c, &invariant.Pos)
		c.String(&invariant.Reach)
		c.String(&invariant.OnlyVia)
		c.Fields().End()
	})
	codeLevel(c, &f.Level)
	c.Bool(&f.Tracking.Start)
	wire.List(c, &f.Tracking.States, (*wire.Coder).String)
	wire.List(c, &f.Tracking.Written, (*wire.Coder).String)
	c.Bool(&f.Tracking.AnyWritten)
	wire.List(c, &f.stateNames, (*wire.Coder).String)
	wire.Map(c, &f.states, func(c *wire.Coder, state *func() *State) { wire.Lazy(c, state, codeState) })
	fields := c.Fields()
	wire.Field(fields, 1, &f.Tracking.Authors, (*wire.Coder).Bool)
	wire.Field(fields, 2, &f.Notes, codeStrings)
	wire.Field(fields, 3, &f.Rules, func(c *wire.Coder, rules *[]Rule) { wire.List(c, rules, codeRule) })
	wire.Field(fields, 4, &f.RuleFiles, codeStrings)
	wire.Field(fields, 5, &f.Tracking.Lines, (*wire.Coder).Bool)
	wire.Field(fields, 6, &f.Tracking.Reads, (*wire.Coder).Bool)
	wire.Field(fields, 7, &f.Tracking.Ran, (*wire.Coder).Bool)
	fields.End()
}

func codeCase(c *wire.Coder, one *Case) {
	fields := c.Fields()
	wire.Field(fields, 1, &one.If, codeText)
	wire.Field(fields, 2, &one.Text, codeText)
	wire.Field(fields, 3, &one.Expr, codeText)
	wire.Field(fields, 4, &one.Value, codeValue)
	fields.End()
}

func codeState(c *wire.Coder, s *State) {
	c.String(&s.Name)
	codePos(c, &s.Pos)
	codeText(c, &s.Instructions)
	codeText(c, &s.Remind)
	c.String(&s.Stop)
	wire.List(c, &s.Enter, codeAction)
	c.String(&s.Flow)
	codeText(c, &s.FlowIf)
	wire.List(c, &s.With, codeBinding)
	c.String(&s.Final)
	codeLevel(c, &s.Level)
	fields := c.Fields()
	wire.Field(fields, 1, &s.Quiet, (*wire.Coder).Bool)
	wire.Field(fields, 2, &s.Each, codeText)
	fields.End()
}

func codeLevel(c *wire.Coder, level *Level) {
	wire.List(c, &level.On, func(c *wire.Coder, handler *Handler) {
		c.String(&handler.Event)
		wire.List(c, &handler.Transitions, codeTransition)
		c.Fields().End()
	})
	wire.List(c, &level.Always, codeTransition)
	for _, policy := range []*Policy{&level.Allow, &level.Deny, &level.Confirm} {
		codePolicy(c, policy)
	}
	c.Fields().End()
}

func codePolicy(c *wire.Coder, policy *Policy) {
	codeTexts(c, &policy.Write)
	codeTexts(c, &policy.Shell)
	codeTexts(c, &policy.Tools)
	fields := c.Fields()
	wire.Field(fields, 1, &policy.Once, codeTexts)
	wire.Field(fields, 2, &policy.Read, codeTexts)
	wire.Field(fields, 3, &policy.Add, codeTexts)
	fields.End()
}

func codeTransition(c *wire.Coder, t *Transition) {
	codePos(c, &t.Pos)
	codeText(c, &t.If)
	wire.List(c, &t.Require, codeText)
	wire.List(c, &t.Do, codeAction)
	c.String(&t.To)
	fields := c.Fields()
	wire.Field(fields, 1, &t.Forward, (*wire.Coder).Bool)
	wire.Field(fields, 2, &t.Label, (*wire.Coder).String)
	fields.End()
}

func codeAction(c *wire.Coder, call *ActionCall) {
	c.String(&call.Name)
	codePos(c, &call.Pos)
	wire.List(c, &call.Args, codeBinding)
	c.Fields().End()
}

func codeBinding(c *wire.Coder, binding *Binding) {
	c.String(&binding.Name)
	codeValue(c, &binding.Value)
	c.Fields().End()
}

func codeDeclaration(c *wire.Coder, d *Declaration) {
	c.String(&d.Name)
	codePos(c, &d.Pos)
	c.String(&d.Description)
	c.String((*string)(&d.Type))
	codeValue(c, &d.Default)
	wire.List(c, &d.Values, (*wire.Coder).Value)
	c.Fields().End()
}

func codeStrings(c *wire.Coder, list *[]string) { wire.List(c, list, (*wire.Coder).String) }

func codeTexts(c *wire.Coder, list *[]Text) { wire.List(c, list, codeText) }

func codeValue(c *wire.Coder, value *Value) {
	c.Value(&value.Data)
	codePos(c, &value.Pos)
}

func codeText(c *wire.Coder, text *Text) {
	c.String(&text.Text)
	codePos(c, &text.Pos)
}

func codePos(c *wire.Coder, pos *Pos) {
	c.Shared(&pos.File)
	c.Int(&pos.Line)
	c.Int(&pos.Col)
}
