version: 1
description: An agent with no subagents surveys the code itself.
flow: full
files:
  main.go: package main
steps:
  - write:
      .se/research.md: findings
  - stop: {}
    expect: { state: clarify }
