package testrun

import "github.com/flowgate/flowgate/internal/shell"

func (p *plan) mix(c call) {
	// Mix has no option that loads a file before the tests begin.
	c.set(0, "elixir -r "+shell.Quote(p.unpack("exunit.exs"))+" -S "+c.line.source(c.nodes[0]))
	if !c.has("--formatter") {
		c.add("--formatter", "ExUnit.CLIFormatter")
	}
	c.add("--formatter", "FlowgateFormatter")
	c.drop("--max-failures")
	p.expectEvents(c.dir, "exunit.exs")
	p.watch(&p.found.nothing, "There are no tests to run", "no test was executed", "did not match any directory/file")
}
