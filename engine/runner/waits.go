package runner

import (
	"strconv"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/store"
)

// suiteLabel is what the workspace calls the project's tests.
const suiteLabel = "tests()"

// waits holds, by command, the milliseconds that one step has waited.
type waits map[string]int64

func (w *waits) add(label string, waited time.Duration) {
	if *w == nil {
		*w = waits{}
	}
	(*w)[label] += max(waited.Milliseconds(), 1)
}

// since is add for a defer.
func (w *waits) since(label string, began time.Time) { w.add(label, time.Since(began)) }

// noteWaits puts the step's waits into its evidence. A command's step also takes
// over what its rehearsal waited, since a rehearsal is not recorded.
func (a *attempt) noteWaits() {
	if r := a.runner; r.Session != "" && r.host == "" && !a.run.IsWatch && !strings.HasPrefix(a.event.Name, flow.HookPrefix) {
		text, _ := store.Open(a.run.home).Waited(r.Session).Take()
		if millis, err := strconv.Atoi(text); err == nil {
			a.tries.waits.add(suiteLabel, time.Duration(millis)*time.Millisecond)
		}
	}
	a.seen.evidence.Waited = a.tries.waits
}
