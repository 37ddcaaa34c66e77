version: 1
commands:
  lint: { run: test -f src/a.txt, timeout: 1m, cache: true }
params: { outer: { label: from the config } }
stop_limit: 5
