// Package engine decides what one event does to one run of a flow.
//
// [Step] is the whole of it. It takes a checked [flow.Program], a [Run], an
// [Event] and a [world.World], and returns the run that follows with an
// [Outcome]. It has no I/O of its own, knows no host and no particular process,
// and gets its functions and actions with the program. Hooks, commands, dry runs
// and the simulator differ only in the World that they pass, so they cannot
// drift apart. Package runner does this for a real project, and package sim for
// a made-up one.
//
// # The caller's duties
//
//  1. Begin with a Run that has only its ID, and the event [RunStart].
//  2. Step one run at a time, and pass each step the run that the last returned.
//  3. If the outcome is Pending, a command has to run. Run it and send the event
//     again to the run as it was, or keep the refusal for a later attempt.
//  4. Store the returned run before anyone hears of the outcome, so that a kill
//     cannot undo a move that the agent was told of.
//
// # The parts of a step
//
// Each part is a type in the files that begin with its name. They share one
// evaluator, which holds the step's copy of the run and evaluates expressions.
//
//   - transitions sends an event outwards through the states, checks guards,
//     runs actions and makes moves. The machine decides which events are legal
//     and the order of a move.
//   - policy judges a tool call against allow, deny and confirm, and keeps the
//     person's commands from the agent.
//   - turns knows the conversation: when a stop is let through, and what the
//     person is being waited for.
//   - work, testLog and freshness gather evidence: whose the changes are, how the
//     tests stand, and whether a file is newer than the work.
//   - receipts says at the end what was checked and what needs a look.
//   - wording puts the result into words.
//
// The first three answer with a [Refusal], which is data. Only wording turns
// one into sentences, and no part reads those.
package engine
