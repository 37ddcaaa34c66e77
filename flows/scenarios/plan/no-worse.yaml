version: 1
description: Chosen under triage, a plan may not leave the tests worse, unless the person waives them.
flow: triage
tests: { passed: [TestTides] }
files:
  .plan/overview.md: "## Phases\n- [ ] load: Read the stations → pending\n"
  .plan/phases/load/spec.md: Stations come from a CSV file.
  .plan/phases/load/checklist.md: "- [ ] parse\n"
steps:
  - fire: plan
  - prompt: approve
  - write: { tides.go: broken }
  - tests: { failed: [TestTides] }
    write: { .plan/phases/load/checklist.md: "- [x] parse\n" }
    expect: { state: plan.work }
  - stop: {}
    expect: { refused: true, says: "Mend what fails: TestTides" }
  - tests: { passed: [TestOther] }
    stop: {}
    expect: { refused: true, says: "skipped or gone: TestTides" }
  - prompt: waive
  - stop: {}
    expect: { status: finished, notifies: "Waived: TestTides" }
