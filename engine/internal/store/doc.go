// Package store keeps a project's runs on disk.
//
// A run's journal is the only truth about it. Everything else in the state
// folder is an index that is written before the journal and cleared after it,
// so a kill can leave an index too full but never too empty, and readers check
// what it names. Writes are not synced: a power cut can lose the last steps,
// but leaves a readable run. All paths are relative, so a project may be moved.
//
// # What is stored
//
// Every structured format has a version, and a later release opens all that an
// earlier one stored. Data of a newer version is refused and left untouched.
// cmd/flowgate/testdata/stored has a run stored in each version, which the tests
// carry on to its end. Each format is at version 1, unless the list says otherwise.
//
// The state folder, which package statedir finds, holds these:
//
//   - runs/ID/journal.jsonl has two lines for each step: what happened, and then
//     the whole run after it. A long artifact or list of passing tests that it had
//     before is stored as a patch. It is packed with gzip when the run ends.
//   - pins/NAME is a run's flows and config, at version 2. Equal pins are stored
//     once. engine/flow/pin.go has the layout. Version 1 lies in runs/ID/pin-NAME.
//   - rules.pin and default.pin are the standing rules that last loaded and the
//     default flow, at version 2, so that a hook need not compile them.
//   - runs/ID/intent.json has the actions of a step under way.
//   - runs/ID/snapshots, kept, jobs and work have hashes of the project's files,
//     long lists, commands' results, and the ledger with the run's baselines. They
//     go when the run ends, but for the lists that its vars name, which are
//     then kept/KEY.gz.
//   - watches/ID is a session's watch, laid out like a run.
//   - jobs, baselines and debts have the suite's latest results, its baseline,
//     and the tests that each open run has broken.
//   - texts has plain copies of files that were uncommitted when a run's work began.
//   - consents has the lines under confirm.once that each session's person allowed.
//   - sessions, open, unowned, unmoved and latest are the indexes, which are
//     rebuilt from the journals when damaged.
//   - Everything else is a cache, or a note for a session's next process, and may
//     be lost.
//
// Other packages store these:
//
//   - Flows, rules, configs and scenarios, in which a missing version means 1.
//   - init.json, in .flowgate and in the person's config folder, says what init changed.
//   - allowed/PROJECT.json, in the person's state folder, has the allowed commands.
//   - The person's cache folder has the path of each session's open run, and
//     Graphviz's compiled code.
//
// # When a file is damaged
//
//   - A pin is made again from the flow's files. If those were edited since,
//     `flowgate reload` does it.
//   - Without a snapshot, changed() and fresh() cannot be evaluated and say so.
//     `flowgate goto` or `flowgate abort` is the way on.
//   - Without the ledger, authored() cannot be evaluated. `flowgate abort` is the way on.
//   - On a full disk or in a read-only folder, the step fails with the reason and
//     the run is as it was. Denials still hold.
package store
