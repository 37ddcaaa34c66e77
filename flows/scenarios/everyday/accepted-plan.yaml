version: 1
flow: everyday
description: An accepted plan is ordinary work, with no files of flowgate's and no hint about its size.
steps:
  - accept_plan: "# Tides\n- [ ] parse\n"
    expect: { state: classify, vars: { mechanical: true } }
