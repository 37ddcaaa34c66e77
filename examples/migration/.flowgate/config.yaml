version: 1
commands:
  # Applies every migration to a scratch database, rolls the last back and applies it again.
  rehearse: { run: make db-rehearse, timeout: 5m }
  applied: make db-is-current
