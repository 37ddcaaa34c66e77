version: 1
flow: openspec
description: A name that leads out of the changes folder hides no work.
params: { change: ../.. }
files: { a.go: old }
steps:
  - files: { a.go: new }
    expect: { holds: ['authored() == ["a.go"]'] }
