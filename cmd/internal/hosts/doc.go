// Package hosts translates between the coding agents that call flowgate and
// the engine: a payload becomes an event, and an outcome the host's reply.
//
// The engine knows no host. To add one, take these four steps.
//
// # Watch the real client
//
// Register a hook that saves its stdin for every event, and try each reply by
// hand. Most hosts ignore a wrong reply in silence, so check that the model
// really got the text. Try both the interactive and the headless mode, which
// often differ. Find out:
//
//   - which prompts no person typed, and which stops are only a wait;
//   - how a subagent's calls differ from the main agent's, and what its shell
//     knows of the session;
//   - which replies reach the model, which reach the person, and whether a hook
//     can ask the person;
//   - the unit of time limits, and what happens when the program is missing;
//   - whether it also runs Claude Code's hooks.
//
// # Write the adapter
//
// Add NAME.go with a [Host], and list it in [All]. qwen.go is a good one to
// follow. Its read turns a payload into an event with raise, and for a tool also
// calls reads, writes, edits, patches or runs. Add the host's field names for the
// session and the subagent to identify, and its shell on Windows to dialectOn.
// Add rows to the tables in parse_test.go and reply_test.go.
//
// These parts cover what a host lacks:
//
//   - If it drops the context in some replies, raise those events as unheard.
//   - If it cannot refuse a stop, set the event's CannotRefuse.
//   - If it shows the person only the reply to a stop, set tellsAtStop.
//   - If it sends a stop's refusal back as a prompt, use stopWithEcho and
//     promptUnlessEcho.
//   - If it does not say which subagents are at work, use trackAgents.
//   - If it leaves something else out of a payload, keep that in notes.
//
// # Teach init
//
// Add setup/target_NAME.go with a target, from which init and doctor work. A host
// with plugins in place of hooks gets a module there, as OpenCode does. For
// `init --speckit`, add a case to commandHomeOf.
//
// # Prove it
//
// Pin the maker's package in .ci/install-clients, and add a client to Hosts in
// internal/clienttest. The shared tests then run on it unchanged. They need
// Linux, Node.js and the right to make namespaces.
//
//	export FLOWGATE_TEST_TOOLS=$PWD/.ci/tools
//	.ci/install-clients
//	go test ./e2e -run /NAME
//
// Last, add the host to docs/hosts.md and docs/install.md.
package hosts
