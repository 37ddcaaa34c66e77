version: 1
flow: diagnose
description: The folder that an audit makes stays out of git.
expect: { files: { .se/.gitignore: "*\n" } }
steps: []
