version: 1
name: own-folder
description: A new .se folder stays out of git. One that was there, or that has another name, is the person's choice.
exports: [is_new, ignore]

params:
  dir: { type: string, description: The folder. }
vars:
  is_new: { type: bool, default: '{{ params.dir == ".se" and not exists(params.dir) }}' }

actions:
  ignore: [write: { path: "{{ params.dir }}/.gitignore", text: "*\n" }, set: { is_new: false }]
