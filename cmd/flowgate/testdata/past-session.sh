# For docs/replay.md: a project with one rule, and the log of a session that breaks it.
mkdir .flowgate
cat >.flowgate/rules.yaml <<END
rules:
  pnpm: { deny: { shell: [npm] }, message: Use pnpm. }
END
logs="$HOME/.claude/projects/$(printf %s "$PWD" | sed 's/[^A-Za-z0-9]/-/g')"
mkdir -p "$logs"
cat >"$logs/session.jsonl" <<END
{"type":"user","sessionId":"s","cwd":"$PWD","message":{"content":"Add a date picker."}}
{"type":"assistant","message":{"content":[{"type":"tool_use","id":"1","name":"Bash","input":{"command":"npm install flatpickr"}}]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"1"}]}}
END
