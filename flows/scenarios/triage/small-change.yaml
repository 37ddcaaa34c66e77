version: 1
flow: triage
description: A question needs no tests; the first edit needs one fire; commit is the config's to say.
config: { params: { direct: { commit: false } } }
steps:
  - prompt: What does Add do?
  - shell: grep -n Add calc.go
    expect: { refused: false }
  - shell: git push --force
    expect: { refused: true }
  - stop: {}
    expect: { state: classify, refused: false }
  - prompt: Add a quick-sort. Just do it.
    expect: { state: classify }
  - write: { sort.go: sort }
    expect: { refused: true, says: flowgate fire direct }
  - tests: { passed: [TestAdd] }
    fire: direct
  - write: { sort.go: sort }
  - stop: {}
    expect: { outcome: pass }
