version: 1
commands:
  lint: git diff --check
