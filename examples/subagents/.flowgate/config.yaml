version: 1
commands:
  test: sh test.sh
