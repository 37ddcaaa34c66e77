version: 1
description: Existing code is surveyed first.
flow: full
files:
  main.go: package main
steps:
  - stop: {}
    expect: { state: research, refused: true }
  - write:
      .se/research.md: findings
    agent: researcher
  - stop: {}
    agent: researcher
    expect: { state: clarify }
