package flow

// The events that hooks raise.
const (
	SessionStart  = "hook.session_start"
	SessionEnd    = "hook.session_end"
	Compact       = "hook.compact"
	Prompt        = "hook.prompt"
	BeforeTool    = "hook.before_tool"
	AfterTool     = "hook.after_tool"
	Stop          = "hook.stop"
	SubagentStart = "hook.subagent_start"
	SubagentStop  = "hook.subagent_stop"
	// PlanAccepted is the person's acceptance of a plan in the host's plan mode.
	PlanAccepted = "hook.plan_accepted"
)

func hookEvents() []string {
	return []string{SessionStart, SessionEnd, Compact, Prompt, BeforeTool, AfterTool, Stop, SubagentStart, SubagentStop, PlanAccepted}
}

func outcomes() []string { return []string{Pass, Partial, Fail} }

// Prefixes of event names that cannot be fired: those that hooks raise, the
// ends of nested flows, and commands on the run itself.
const (
	HookPrefix = "hook."
	FlowPrefix = "flow."
	RunPrefix  = "run."
)

// EventValue is `event` in an expression.
type EventValue struct {
	Name    string         `expr:"name" json:"name"`
	Source  string         `expr:"source" json:"source"`
	Text    string         `expr:"text" json:"text"`
	Tool    string         `expr:"tool" json:"tool"`
	Kind    string         `expr:"kind" json:"kind"`
	Writes  []string       `expr:"writes" json:"writes"`
	Command string         `expr:"command" json:"command"`
	Agent   string         `expr:"agent" json:"agent"`
	Failed  bool           `expr:"failed" json:"failed"`
	Data    map[string]any `expr:"data" json:"data"`
	Reads   []string       `expr:"reads" json:"reads"`
	// Input is decoded from RawInput once an expression asks for it, since it may hold a whole file.
	Input    map[string]any `expr:"input" json:"-"`
	RawInput []byte         `expr:"-" json:"-"`
}

// RunValue is `run` in an expression. Flow and State are those of the flow in
// which the expression stands.
type RunValue struct {
	ID       string `expr:"id" json:"id"`
	Flow     string `expr:"flow" json:"flow"`
	State    string `expr:"state" json:"state"`
	Refusals int    `expr:"refusals" json:"refusals"`
	// Item is the present item of a state that has Each.
	Item any `expr:"item" json:"item,omitempty"`
}
