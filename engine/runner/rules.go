package runner

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/internal/text"
)

// Rules gives the standing rules that hold in the caller's project, or nil. With
// an error, which says why the files do not load, they are the last that did.
func (r *Runner) Rules() (*flow.Program, error) {
	home, inProject := first(r.projects())
	if !inProject {
		return nil, nil
	}
	rules, err := r.loaderAt(home).Rules()
	if err != nil {
		if rules = ifAny(r.storedRules(home)); rules == nil && r.distrusts(home) {
			rules = r.ownRules(home)
		}
	}
	return ifAny(rules), err
}

// ownRules are the person's rules without the project's files. A project that
// is not allowed must not switch them off with a file that does not load.
func (r *Runner) ownRules(home string) *flow.Program {
	loader := r.loaderAt(home)
	loader.Root = os.DevNull   // No file lies below it.
	rules, _ := loader.Rules() // The caller has the error of all the files together.
	return ifAny(rules)
}

func ifAny(rules *flow.Program) *flow.Program {
	if rules == nil || len(rules.Flow(rules.Root).RuleFiles) == 0 {
		return nil
	}
	return rules
}

func (r *Runner) storedRules(home string) *flow.Program {
	data := store.Open(home).Compiled(store.Rules)
	if data == nil {
		return nil
	}
	rules, _ := flow.DecodeProgram(data, r.Library()) // A damaged copy is made again from the files.
	return rules
}

// heldBack marks an edit to the rules that waits for the person's next prompt.
const heldBack = "held back"

// rulesFor gives the rules for an event, compiled once for the project, and what
// the person should hear of an edit to them.
func (r *Runner) rulesFor(home, session string, event engine.Event) (rules *flow.Program, notice string) {
	const mostBytes = 2000
	files := flow.Loader{Root: home, UserDir: r.UserDir, Builtin: r.Builtin, Untrusted: r.distrusts(home)}
	last := r.storedRules(home)
	if last == nil && !files.MayHaveRules() || last != nil && !files.Stale(last) {
		if last != nil && event.Name == flow.Prompt && !r.DryRun {
			store.Open(home).RulesHold().Take() // The edit has been taken back.
		}
		return ifAny(last), ""
	}
	state, hadRules := store.Open(home), ifAny(last) != nil
	news, isPersons := state.RulesNews(session), event.Name == flow.Prompt || event.Name == flow.SessionStart && event.Source != "compact"
	told, _ := news.Read()
	tell := func(key, notice string) string {
		if told == key && !isPersons {
			return ""
		}
		if !r.DryRun {
			_ = news.Put(key) // At worst they are told again.
		}
		return text.Clip("flowgate: "+notice, mostBytes)
	}
	// If a script or git edited the rules, the person was not asked for consent. The old rules then hold until
	// their next prompt.
	isUnasked := event.Name == flow.AfterTool && event.Kind != engine.KindWrite && event.Kind != engine.KindRead
	hold := state.RulesHold()
	switch {
	case r.DryRun:
	case isPersons:
		hold.Take()
	case isUnasked && hadRules && files.Edited(last):
		_ = hold.Put("") // Without it the edit holds at once, and the person is told.
	}
	if hadRules && !isPersons && hold.Exists() {
		return last, tell(heldBack, "the rules or the config changed during a call of the agent's. That takes effect with your next prompt.")
	}

	rules, err := r.loaderAt(home).Rules()
	switch {
	case err != nil && hadRules:
		return last, tell(text.Digest(err.Error()), fmt.Sprintf("the rules do not load, so the last that did go on holding.\n%v", err))
	case err != nil && files.Untrusted:
		return r.ownRules(home), tell(text.Digest(err.Error()), fmt.Sprintf("the rules do not load, so none of this project's holds.\n%v", err))
	case err != nil:
		return nil, tell(text.Digest(err.Error()), fmt.Sprintf("the rules do not load, so none of them holds.\n%v", err))
	case r.DryRun:
		return ifAny(rules), ""
	case files.MayHaveRules():
		_ = state.SaveCompiled(store.Rules, rules.Encode()) // They are then compiled for each call.
	default:
		_ = state.SaveCompiled(store.Rules, nil)
	}
	news.Take()
	switch {
	case !hadRules || !files.Edited(last):
	case ifAny(rules) == nil:
		notice = "flowgate: the rules are gone, so none of them holds any more."
	default:
		notice = "flowgate: applied the edit to the rules or config."
		kept := enforcedIn(rules)
		if dropped := slices.DeleteFunc(enforcedIn(last), func(name string) bool { return slices.Contains(kept, name) }); len(dropped) > 0 {
			notice += " No longer enforced: " + text.List(dropped, 20) + "."
		}
	}
	return ifAny(rules), notice
}

func enforcedIn(rules *flow.Program) []string {
	var names []string
	for _, rule := range rules.Flow(rules.Root).Rules {
		if rule.Mode != flow.Off && rule.Mode != flow.Warn && rules.Config.Mode != flow.Warn {
			names = append(names, rule.Name)
		}
	}
	return names
}

// RuleJournal lists, oldest first, the steps in which the project's standing
// rules refused, warned or acted, and the person's overrides, over all sessions.
func (r *Runner) RuleJournal() ([]Entry, error) {
	entries := []Entry{}
	for home := range r.projects() {
		for _, watch := range store.Open(home).Watches() {
			if record, err := watch.Load(); err != nil {
				return nil, err
			} else if !record.Exists() {
				continue
			}
			news, err := storedRun{Run: watch, home: home}.rulesNews()
			if err != nil {
				return nil, err
			}
			entries = append(entries, news...)
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return a.Time.Compare(b.Time) })
	return entries, nil
}

func (run storedRun) rulesNews() (entries []Entry, err error) {
	err = run.Steps(func(line []byte, _ store.Record) error {
		var entry Entry
		isWhole := json.Unmarshal(line, &entry) == nil
		if isWhole && entry.Event.Name == letThroughEvent {
			markLetThrough(entries, entry.Event.Source)
		} else if isWhole && isRulesNews(entry.Event, entry.Outcome) {
			entries = append(entries, entry)
		}
		return nil
	})
	return entries, err
}

// markLetThrough passes over refused tool calls, which a subagent may have made in between.
func markLetThrough(entries []Entry, why string) {
	for i, entry := range slices.Backward(entries) {
		if outcome := &entries[i].Outcome; outcome.Decision == engine.Refuse && entry.Event.Name != flow.BeforeTool {
			outcome.Decision, outcome.Reason, outcome.LetThrough = "", "", why
			return
		}
	}
}

func isRulesNews(event engine.Event, outcome engine.Outcome) bool {
	return outcome.Refusal != nil || len(outcome.Warnings)+len(outcome.Actions) > 0 ||
		slices.Contains([]string{engine.RunPause, engine.RunAbort, letThroughEvent}, event.Name)
}
