// Package clienttest runs the real agent clients against a scripted model, for
// tests only. A test writes what the model does once, in turns that belong to
// no host, and then reads what the model was told.
//
// The clients come from .ci/install-clients. Each runs with an environment made
// from nothing and a dummy key, in a network namespace that has only loopback.
package clienttest

// Turn is one thing that the model does.
type Turn struct {
	kind turnKind
	// subject is a path, a command, a subagent's type or a tool's name.
	subject string
	// text is a file's content, a task, words or a tool's input.
	text string
	// turns are those of a subagent.
	turns      []Turn
	background bool
	isolated   bool
	// choose, if set, gives the real turn.
	choose func(heard string) Turn
}

type turnKind int

const (
	say turnKind = iota
	write
	shell
	delegate
	tool
	// await is how Codex's main agent waits for the subagent that it started.
	await
)

// Say ends the model's turn with these words: an attempt to stop.
func Say(words string) Turn { return Turn{kind: say, text: words} }

// Write gives a file of the project this content, with the host's own tool.
func Write(path, content string) Turn { return Turn{kind: write, subject: path, text: content} }

// Shell runs a command in the agent's shell.
func Shell(command string) Turn { return Turn{kind: shell, subject: command} }

// Tool calls one of the host's tools by its own name, with a JSON object.
func Tool(name, input string) Turn { return Turn{kind: tool, subject: name, text: input} }

// Choose picks a turn from all that the model has been told in the conversation,
// for a tool that needs a path or an id which the client makes up.
func Choose(choose func(heard string) Turn) Turn { return Turn{choose: choose} }

// Delegate gives a task to a subagent of this type, which takes these turns
// while the main agent waits. The project must define the type.
func Delegate(agentType, task string, turns ...Turn) Turn {
	return Turn{kind: delegate, subject: agentType, text: task, turns: turns}
}

// InBackground makes a delegation that the main agent does not wait for. Gemini
// CLI has none.
func (t Turn) InBackground() Turn {
	t.background = true
	return t
}

// InWorktree gives the subagent of a delegation a worktree of its own. Only
// Claude Code has that.
func (t Turn) InWorktree() Turn {
	t.isolated = true
	return t
}

// Transcript is what happened in one run of a client.
type Transcript struct {
	// Output is all that the client printed.
	Output string
	// Main and Subagent hold, for each request that took a turn, the text that
	// was not in that agent's request before it. So Main[0] has the prompt and
	// what the start hooks said, and Main[n] what came of the nth turn.
	Main     []string
	Subagent []string
	// Unplayed counts the turns that the client never asked for.
	Unplayed int
}
