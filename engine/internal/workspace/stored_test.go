package workspace

import (
	"slices"
	"testing"

	"github.com/flowgate/flowgate/engine/internal/workspace/ledger"
	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
)

// The files in testdata/work-v1 come from a run that wrote a.src by name, changed
// b.src by a script and committed both. They must never be made anew.

func TestAStoredLedgerStillReads(t *testing.T) {
	entries := ledger.Ledger("testdata/work-v1").Entries(".")
	period := ledger.Since(entries, entries[0].Mark, ".")
	if len(period.Calls) != 3 || slices.ContainsFunc(period.Calls, func(call *ledger.Call) bool { return call.Lost }) {
		t.Fatalf("the calls are %v", period.Calls)
	}
	if !period.EditsOf("a.src").AddLines() {
		t.Error("the edit of a.src is gone")
	}
	now := ledger.Version{ID: period.LastSeen("b.src")}
	origin := period.OriginOf("b.src", now, func(version ledger.Version) *ledger.Call { return period.CallAt(version.Changed) })
	if origin.Script != period.Calls[1] || !origin.Compared {
		t.Errorf("b.src comes from %+v", origin)
	}
	if moves := period.Calls[2].Moves; len(moves) != 1 || !moves[0].Made {
		t.Errorf("the commit moved HEAD by %v", moves)
	}
}

func TestAStoredBaselineStillReads(t *testing.T) {
	before := readBaseline("testdata/work-v1/baseline")
	if before == nil || !before.Fresh || !slices.Equal(before.Tests.Passed, []string{"t#sum"}) || !slices.Equal(before.Tests.Failed, []string{"t#old"}) {
		t.Fatalf("the baseline is %+v", before)
	}
	if state, err := tree.Decode(before.Before); err != nil || state.Head() == "" {
		t.Errorf("its files are %v: %v", state, err)
	}
}
