name: held
deny: { shell: [git push] }
initial: work
states:
  work:
    instructions: Work.
    on:
      hook.stop:
        require: [tests().status == "passed", not exists("ran"), not exists("b.go")]
        to: done
  done: { final: pass }
