// Package flows holds the built-in flows and the agents that they call for.
//
// It also carries the built-ins of every earlier release, in released/. A run
// keeps the ones that it began with, and a person's flow falls back to them if
// it needs something that has since been dropped. If a person's files need both
// the old text and the new, loading fails and names the two places.
//
// # Freezing a release
//
// Freeze release N before the first change to a built-in after it:
//
//  1. Copy its *.yaml, modules/ and rules/, byte for byte, to released/N/. Add
//     their checksums to released_test.go.
//  2. Have the released binary leave some runs unfinished. Keep them in
//     cmd/flowgate/testdata/stored, each with a script that carries it to its end.
//  3. Set `release` in .ci/check-api to the release's commit.
//
// When a built-in stops using a name, remove the name. Otherwise a flow that
// overrides it would not fall back, and its override would do nothing.
//
// A new function or action sets Yields and leaves Reserved unset, so that it
// takes no name from a person's flow. engine/flow/pin.go says how to add a field
// to a pin.
//
// # What the built-ins leave out on purpose
//
// pdca does not check out a bug fix's test commit to see it fail again. It has
// already seen the test fail, and in a fresh checkout the test could fail only
// because ignored dependencies are missing.
//
// light can refuse a third question only when the agent uses the host's question
// tool. A question in a plain reply has already been shown to the person.
package flows
