name: inner
initial: red
states:
  red:
    on:
      hook.stop: { require: ['tests().status == "failed"', len(changed()) > 0], to: green }
      give_up: lost
  green:
    always: { if: 'exists("ok")', to: done }
    on: { redo: red, again: green }
  done: { final: pass }
  lost: { final: fail }
