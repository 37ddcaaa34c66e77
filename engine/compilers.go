package engine

import (
	"sync"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/eval"
)

// idleCompilers lets a step use what an earlier step of the same program has
// compiled. A simulation or a replay would otherwise spend half its time compiling.
var idleCompilers sync.Pool

// lentCompiler serves one step at a time. It knows its program by the root flow,
// since a copy of a program with another config has the same expressions.
type lentCompiler struct {
	*eval.Compiler
	root    *flow.Flow
	library *flow.Library
}

func borrowCompiler(program *flow.Program) *lentCompiler {
	root := program.Flow(program.Root)
	if idle, ok := idleCompilers.Get().(*lentCompiler); ok && idle.root == root && idle.library == program.Library {
		return idle
	}
	return &lentCompiler{eval.NewCompiler(program.Library), root, program.Library}
}

// giveBack is not deferred, because a panic may leave the compiler in the middle of an expression.
func (c *lentCompiler) giveBack() { idleCompilers.Put(c) }
