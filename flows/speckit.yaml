version: 1
name: speckit
description: Drive a spec-kit feature by tests, from the stack profile to the verifier's verdict.

params:
  feature: { default: "", description: "A feature's name or folder; by default the one that spec-kit points at." }
  begin: { default: auto, values: [auto, setup, plan, run, verify], description: The first stage; auto goes by the files. }
  end: { default: verify, values: [setup, plan, run, verify], description: The last stage. }
  refresh: { default: false, description: "Derive the test list again, or with begin=setup the profile." }
  stack: { default: "", description: "The stack for a behavior whose test file names none, in place of the profile's default." }
  subtree: { default: "", description: "setup: look only at this folder." }
  constitution: { default: ask, values: [ask, skip, only], description: "setup: propose a test-first principle." }
  loop: { default: outside-in, values: [outside-in, outer-only, inside-out], description: "plan: which behaviors to derive." }
  tasks: { default: true, description: Keep tasks.md in step. }
  ids: { type: list, default: [], description: "run: only these behaviors, in this order." }
  next: { default: false, description: "run: one cycle." }
  outer: { default: false, description: "run: open or close one acceptance behavior." }
  resume: { default: false, description: "run: only what was left RED or GREEN." }
  tcr: { default: false, description: "run: green commits, and red discards the change." }
  commit: { default: true, description: "run: each behavior is committed." }
  quick: { default: false, description: "verify: no mutants, so partial at best." }
  deep: { default: false, description: "verify: mutants in every changed file." }
  branch: { default: false, description: "verify: all that the branch changed." }
  support:
    type: list
    default: ["**/{test,tests,__tests__,testdata}/**", "**/conftest.py"]
    description: Files that count as tests besides the profile's test_glob and helpers.
vars:
  dir: "" # the feature's folder, fixed once found
  proofs: { type: list, default: '{{ params.begin == "setup" ? [] : map(runnable, digest(stacks[#])) }}' }
  consented: false
  stack: "" # the one that the loop is using
  planned: '{{ params.begin != "plan" and not (params.refresh and params.begin == "auto") }}'
  adopted: false
  known: { type: list, default: [] } # the ids that the list has had
  proven: { type: list, default: [] } # done before this run, or seen done by it
  dropped: { type: list, default: [] }
  old_tasks: { type: list, default: [] }
  baseline: "" # the suite before the first cycle: green, or what it was instead
  passing: "" # the kept ids of the tests that pass
  current: ""
  cycles: 0
  report_before: "" # digests of the report when the verifier began, and as it left it
  report_signed: ""
  faults: { type: list, default: [] }
# Bytecode that was committed by mistake changes with every test run.
artifacts: [.specify, "**/__pycache__/**", '{{ vars.dir == "" ? [] : [vars.dir + "/tdd", vars.dir + "/*.md"] }}']
progress: >-
  {{ vars.adopted and list.total > 0 ? vars.dir + ": " + string(len(owed)) + " of " + string(list.total) + " behaviors open." : "" }}

let:
  # Where things are, by spec-kit's rules.
  pointed_at: >-
    params.feature != "" ? (exists("specs/" + params.feature) ? "specs/" : "") + params.feature :
    env("SPECIFY_FEATURE_DIRECTORY") != "" ? env("SPECIFY_FEATURE_DIRECTORY") :
    string(data(".specify/feature.json").feature_directory ?? "")
  folder: 'exists(project_path(pointed_at)) ? project_path(pointed_at) : ""'
  template_layers: >-
    map(files(".specify/{presets,extensions}/*/templates/tdd-*.md", ".specify/{presets,extensions}/*/tdd-*.md"),
      let part = split(#, "/");
      let registry = ".specify/" + part[1] + "/.registry";
      let entry = (data(registry)[part[1]] ?? {})[part[2]];
      let priority = string(entry?.priority) matches "^[1-9][0-9]{0,5}$" ? int(entry.priority) : 10;
      {path: #, on: entry == nil ? part[1] == "extensions" or not exists(registry) : (entry.enabled ?? true) == true,
       rank: string((part[1] == "presets" ? 1000000 : 2000000) + priority) + part[2] + (len(part) == 5 ? " 1" : " 2")})
  templates: >-
    concat(files(".specify/templates/overrides/tdd-*.md"), map(sortBy(filter(template_layers, .on), .rank), .path),
      files(".specify/templates/tdd-*.md"))
  template: >-
    let name = {setup: "stack-profile", plan: "test-list-template", run: "loop-playbook", verify: "test-quality-rubric"}[run.state];
    let path = find(templates, # endsWith "/tdd-" + name + ".md"); path == nil ? "" : "Follow " + path + "."
  profile_path: '".specify/memory/tdd-profile.md"'
  list_path: project_path(vars.dir + "/tdd/test-list.md")
  log_path: project_path(vars.dir + "/tdd/cycle-log.md")
  report_path: project_path(vars.dir + "/tdd/verification.md")
  tasks_path: project_path(vars.dir + "/tasks.md")

  # The profile. In setup `stack` is the next one to prove.
  profile: doc(profile_path).frontmatter
  stacks: 'type(profile.stacks) == "map" ? profile.stacks : {}'
  runnable: filter(sort(keys(stacks)), type(stacks[#]) == "map" and type(stacks[#].suite) == "string")
  unproved: filter(runnable, digest(stacks[#]) not in vars.proofs)
  chosen: 'params.stack != "" ? params.stack : string(profile.default ?? first(runnable) ?? "")'
  stack_name: 'first(unproved) ?? (vars.stack in runnable ? vars.stack : chosen)'
  stack: stacks[stack_name]
  cwds: 'fromPairs(map(runnable, [#, project_path(string(stacks[#].cwd ?? "."))]))'
  cwd: cwds[stack_name] ?? "."
  outer_exemplar: 'type(stack.exemplar) == "map" ? string(stack.exemplar.acceptance ?? "") : ""'
  # A runner of its own keeps acceptance tests where test_glob may not look.
  globs: >-
    fromPairs(map(runnable, let name = #; let it = stacks[name];
      let outer = it.acceptance != nil and type(it.exemplar) == "map" ? string(it.exemplar.acceptance ?? "") : "";
      let beside = outer contains "/" ? [outer[:lastIndexOf(outer, "/")] + "/*." + join(split(last(split(outer, "/")), ".")[1:], ".")] : [];
      [name, uniq(flatten(map(flatten([it.test_glob ?? [], beside]), [#, project_path(cwds[name] + "/" + #)])))]))
  support: 'concat(params.support, map(flatten([stack.helpers ?? []]), project_path(cwd + "/" + #)))'
  suite: tests_with(stack.suite, cwd)
  exemplar: 'trimPrefix(string((type(stack.exemplar) == "map" ? stack.exemplar.unit : stack.exemplar) ?? ""), cwd + "/")'
  whole_file: 'tests_with(fill(stack.file ?? stack.suite, {file: exemplar, files: [exemplar]}), cwd)'
  sample: >-
    let ids = concat(whole_file.passed, whole_file.failed);
    let id = find(ids, # contains exemplar) ?? first(ids) ?? "";
    string(stack.example ?? split(id contains "::" ? split(id, "::", 2)[1] : last(split(replace(id, "#", "."), ".")), "[")[0])
  one_test: 'tests_with(fill(stack.single, {file: exemplar, files: [exemplar], name: sample}), cwd)'
  no_test: 'tests_with(fill(stack.single, {file: exemplar, files: [exemplar], name: "flowgate_no_such_test"}), cwd)'
  unusable: >-
    filter(["acceptance", "coverage"], let file = # == "acceptance" and outer_exemplar != "" ? outer_exemplar : exemplar;
      stack[#] != nil and tests_with(fill(stack[#], {file: file, files: [file], name: sample}), cwd).status not in ["passed", "failed", "empty"])
  # One never ends and the other may take hours, so they are looked up and not run.
  uninstalled: >-
    filter(["mutation", "watch"], stack[#] != nil and tests_with(fill("type {program}",
      {program: find(split(string(stack[#]), " "), # != "" and not (# contains "=")) ?? ""}), cwd).status != "passed")

  # The test list. Whatever a row says, it is owed a cycle until it is proven.
  list: behaviors(list_path)
  all_ids: map(list.items, .id)
  written: >-
    map(filter(list.items, let row = #;
      let word = last(split(replace(replace(split(split(row.test_name, "[")[0], "/")[0], "::", " "), ".", " "), " "));
      row.test != "" and any(files(row.test_file, map(runnable, cwds[#] + "/" + row.test_file)),
        word matches `^\w+$` ? doc(#).text matches `\b` + word + `\b` : doc(#).text contains word)), .id)
  done_before: >-
    map(filter(list.items, let row = #; row.state in ["DONE", "BASELINE"] and row.id in written or
      row.state == "DONE" and any(doc(log_path).headings, # contains ": " + row.id + " ")), .id)
  dropped_now: map(filter(list.items, .state == "DROPPED"), .id)
  given_up: 'filter(vars.known, # not in all_ids or # in dropped_now and # not in vars.dropped)'
  owed: filter(list.items, .state != "DROPPED" and not (.id in vars.proven and .state in ["DONE", "BASELINE"]))
  owed_ids: map(owed, .id)
  claimed: map(filter(owed, .state in ["DONE", "BASELINE"]), .id)
  blocked: map(filter(owed, .state == "BLOCKED"), .id + " " + .reason)
  open_tests: map(filter(owed, .test != "" and .id != vars.current), .test)
  criteria: >-
    max(len(spec(vars.dir + "/spec.md").criteria),
      count(split(doc(vars.dir + "/spec.md").text, "\n"), # matches `^\s*(\d+\.|[-*+])\s+\**Given\b`))

  # An acceptance behavior waits for the units that share a trace with it, or with no other.
  workable: filter(owed, .state != "BLOCKED")
  outer_traces: flatten(map(filter(workable, .outer), .traces))
  units_of: >-
    fromPairs(map(filter(workable, .outer), let outer = #;
      [outer.id, map(filter(workable, not .outer and (any(.traces, # in outer.traces) or none(.traces, # in outer_traces))), .id)]))
  ready: filter(workable, not (.state == "RED" and len(units_of[.id] ?? []) > 0))
  begun: map(filter(ready, .state in ["RED", "GREEN"]), .id)
  queue: >-
    concat(begun, map(filter(ready, .kind == "characterization"), .id),
      flatten(map(filter(workable, .outer and .state == "RED"), units_of[.id])), map(filter(ready, .outer), .id), map(ready, .id))
  selected: >-
    (params.next or params.outer) and vars.cycles > 0 ? [] :
    len(params.ids) > 0 ? filter(map(params.ids, upper(#)), # in queue) :
    params.outer ? filter(queue, # in units_of) : params.resume ? begun : queue
  stack_of: >-
    fromPairs(map(list.items, let file = .test_file;
      let fit = file == "" ? [] : filter(concat([chosen], runnable), len(within([file], globs[#])) > 0);
      [.id, find(fit, exists(cwds[#] + "/" + file)) ?? first(fit) ?? chosen]))
  next_stack: 'len(selected) > 0 ? stack_of[selected[0]] : stack_name'

  # The tasks, each with the behaviors that it names.
  task_list: checklist(tasks_path)
  linked: >-
    filter(map(concat(task_list.items, task_list.optional), ({line: "line " + string(.line), done: .done, text: .text,
      ids: filter(map(.tags, upper(#)), # matches `^[AU]\d+$` or # in all_ids)})), len(.ids) > 0)
  ahead: 'filter(linked, .done and any(.ids, # in owed_ids))'
  due: 'filter(linked, not .done and all(.ids, # in vars.proven and # not in owed_ids))'
  task_marks: 'map(filter(task_list.items, .id != ""), .id + (.done ? " ticked" : ""))'
  lost_tasks: 'filter(vars.old_tasks, # not in task_marks)'
  taskless: 'let named_ids = flatten(map(linked, .ids)); filter(owed_ids, # not in named_ids)'

  # The last run of every stack that a behavior uses.
  finished: filter(list.items, .state in ["DONE", "BASELINE"] and .id in vars.proven and .test != "")
  last_runs: >-
    map(uniq(concat(map(filter(list.items, .state != "DROPPED"), stack_of[.id]), [stack_name])),
      ({line: stacks[#].suite, result: tests_with(stacks[#].suite, cwds[#])}))
  not_passing: >-
    let passed = flatten(map(last_runs, .result.passed)); let skipped = flatten(map(last_runs, .result.skipped));
    filter(finished, let name = stack_of[.id]; let file = trimPrefix(.test_file, cwds[name] + "/");
      .outer and stacks[name].acceptance != nil ?
        tests_with(fill(stacks[name].acceptance, {file: file, files: [file], name: .test_name}), cwds[name]).status != "passed" :
        len(named(passed, .test)) == 0 and (.id not in written or len(named(skipped, .test)) > 0))
  stage_work: authorship(run.state)
  report: doc(report_path)
  review: verdict(report_path)
  to_remedy: concat(vars.faults, map(filter(review.findings, .severity != "nit"), .text))

guards:
  has_profile:
    expr: chosen in runnable and stack.test_glob != nil and cwd != ""
    message: >-
      {{ profile_path }} needs YAML frontmatter with `default: NAME` and, under `stacks: {NAME: ...}`, at least
      `suite` and `test_glob`; `cwd` is a folder of the project.
  consented:
    expr: vars.consented or (stack.side_effects ?? false) == false
    message: '`{{ stack.suite }}` has side effects. Say which with `flowgate ask`; it runs once the person replies "approve".'
  no_work_changed:
    expr: len(stage_work.files) == 0
    message: >-
      {{ run.state }} changes no test or source.
      {{ len(stage_work.named) > 0 ? "Put back " + join(stage_work.named, ", ") + ": your own lines only." : "" }}
      {{ len(stage_work.unsure) > 0 ? join(stage_work.unsure, ", ") + " changed during your commands, perhaps by the person: leave that, and ask them." : "" }}
      They can accept it by replying "approve".
  suite_runs:
    expr: suite.status in ["passed", "empty"] or suite.status == "failed" and (len(suite.failed) > 0 or profile.suite_baseline == "red")
    message: "`suite` does not work in {{ cwd }}. If its tests really fail, record `suite_baseline: red`."
  file_runs:
    expr: suite.status == "empty" or exemplar != "" and exists(cwd + "/" + exemplar) and whole_file.status in ["passed", "failed"]
    message: "`exemplar.unit` must be a test file, from {{ cwd }}, and `file` must run its tests."
  single_runs:
    expr: stack.single == nil or suite.status == "empty" or sample != "" and one_test.status in ["passed", "failed"]
    message: >-
      `single` did not run a test of {{ exemplar }}{{ sample == "" ? "" : " named " + sample }}. Mend it, or give the
      name to try as `example`.
  no_match_is_no_pass:
    expr: stack.single == nil or not (no_test.status == "passed" or len(no_test.passed) > 0)
    message: "`single` passes for a name that matches nothing. Mend it, or set it to null so that whole files are run."
  others_run:
    expr: len(unusable) + len(uninstalled) == 0
    message: "`{{ join(concat(unusable, uninstalled), '` and `') }}` did not work. What is missing is null."

  readable:
    expr: list.total > 0 and len(list.problems) == 0
    message: "{{ list_path }} is not a test list yet."
  ids_kept:
    expr: 'all(vars.known, # in all_ids) and none(owed_ids, # in vars.proven)'
    message: >-
      Existing rows keep their ids and states: put back
      {{ join(filter(vars.known, # not in all_ids or # in owed_ids and # in vars.proven), ", ") }}.
      A behavior that is no longer wanted becomes DROPPED.
  traced:
    expr: all(owed, len(.traces) > 0 or .kind == "characterization")
    message: >-
      {{ join(map(filter(owed, len(.traces) == 0 and .kind != "characterization"), .id), ", ") }} must name, under traces,
      a criterion or requirement of the spec.
  criteria_covered:
    expr: >-
      params.loop == "inside-out" or doc(list_path).frontmatter.loop == "inside-out" or
        count(list.items, .outer and .state != "DROPPED") >= max(criteria, 1)
    message: >-
      Each acceptance criterion needs an A behavior of its own: the spec has {{ criteria }}, and the list
      {{ count(list.items, .outer and .state != "DROPPED") }}.
  placed:
    expr: len(owed) > 0 or len(list.unplaced) == 0
    message: The edge cases that are still to place must become rows.
  tasks_kept:
    expr: len(lost_tasks) == 0
    message: "Existing tasks keep their ids and ticks. {{ tasks_path }} had: {{ join(lost_tasks, ', ') }}."
  tasks_linked:
    expr: 'not params.tasks or not task_list.exists or len(taskless) == 0 and none(task_list.optional, any(.tags, # in all_ids))'
    message: >-
      In {{ tasks_path }} each behavior needs a compulsory task that carries its id, as in [U1].
      {{ len(taskless) > 0 ? "No task has " + join(taskless, ", ") + "." : "One is still optional." }}

  green_baseline: >-
    suite.status in ["passed", "empty"] or
      len(open_tests) > 0 and len(named(suite.failed, open_tests)) == len(suite.failed) and (suite.status == "failed" or
        suite.status == "broken" and any(owed, .test_file != "" and suite.tail contains last(split(.test_file, "/"))))
  by_verifier:
    expr: event.agent == "verifier"
    message: Only the `verifier` subagent writes here now. Whoever wrote the code does not judge it.
  has_verdict:
    expr: upper(string(report.frontmatter.verdict)) in ["PASS", "PASS_WITH_GAPS", "FAIL", "BLOCKED"]
    message: "{{ report_path }}:1: expected frontmatter with `verdict:` and PASS, PASS_WITH_GAPS, FAIL or BLOCKED."
  reviewed:
    expr: report.exists and digest(report.text) == vars.report_signed
    message: The `verifier` subagent has not written {{ report_path }} since this review began. Hand it the review.

events:
  check: { description: "have the work checked now, without stopping" }
  approve: { by: human, description: accept what you were asked about }

deny: { shell: [git push] }
confirm: { write: [.specify/memory/constitution.md] }

initial: route
states:
  # Every stage returns here, so a run starts from whatever the files say.
  route:
    instructions: Mend the file that flowgate could not read.
    stop: block
    enter: [set: { current: "" }]
    always:
      - { if: chosen not in runnable or len(unproved) > 0, to: setup }
      - { if: params.end == "setup", to: done }
      - { if: vars.dir == "" and folder == "", to: locate }
      - { if: vars.dir == "", do: [set: { dir: "{{ folder }}" }], to: route }
      - { if: len(list.problems) > 0, to: mend }
      - if: not vars.adopted
        do: [set: { adopted: true, known: "{{ all_ids }}", proven: "{{ done_before }}", dropped: "{{ dropped_now }}" }]
        to: route
      - { if: len(given_up) > 0, to: agree }
      - { if: params.begin == "verify" and list.exists, to: verify }
      - { if: not vars.planned or not list.exists or not placed, to: plan }
      - if: 'any(params.ids, upper(#) not in all_ids) or params.tcr and not git().exists'
        do:
          - note: >-
              {{ params.tcr and not git().exists ? "tcr needs a git repository." :
                 list_path + " has no " + join(filter(params.ids, upper(#) not in all_ids), ", ") + "." }}
        to: failed
      - if: len(claimed) > 0
        do:
          - say: "{{ join(claimed, ', ') }}: back to PENDING, as no test has been seen to prove it."
          - mark: { path: "{{ list_path }}", items: "{{ claimed }}", as: PENDING }
        to: route
      - if: params.tasks and len(due) > 0
        do: [mark: { path: "{{ tasks_path }}", items: "{{ map(due, .line) }}", as: done }]
        to: route
      - { if: next_stack != stack_name, do: [set: { stack: "{{ next_stack }}", baseline: "" }], to: route }
      - { if: vars.baseline == "", to: baseline }
      - { if: params.end == "plan", to: done }
      - if: params.tasks and len(ahead) > 0
        do: &untick
          - say: "Unticked, being ahead of its behavior: {{ join(map(ahead, .text), '; ') }}"
          - mark: { path: "{{ tasks_path }}", items: "{{ map(ahead, .line) }}", as: open }
        to: route
      - { if: vars.baseline != "green" or len(queue) == 0 and len(blocked) > 0, to: halted }
      - { if: len(selected) > 0, do: [set: { current: "{{ selected[0] }}", known: "{{ all_ids }}" }], to: run }
      - { if: len(owed) > 0, do: [note: "Still open: {{ join(owed_ids, ', ') }}"], to: partial }
      - { if: params.end == "run", to: done }
      - to: verify

  setup:
    instructions: |-
      {{ params.constitution == "only" ? "Leave as it is" : params.refresh ? "Work out afresh, and report what changed in," : "Write" }} {{ profile_path }}: how the tests {{ params.subtree == "" ? "" : "of " + params.subtree + " " }}are run. Install nothing, and change no other file. {{ template }}
      ---
      default: python
      stacks:
        python:
          cwd: .
          runner: pytest
          single: 'pytest "{file}::{name}"'
          file: pytest {file}
          suite: pytest
          test_glob: "tests/**/test_*.py"
          exemplar: { unit: tests/test_store.py }
      ---
      Paths start at cwd. A stack may also have acceptance, coverage, mutation and a list of helpers; what is missing is null. If the suite reaches a real service or data, add `side_effects: true` and run nothing before the person approves.
      {{ params.constitution == "skip" ? "" : "If .specify/memory/constitution.md has no test-first principle, propose one; the person decides." }}
      When you stop or check, flowgate runs the commands of one stack{{ len(unproved) > 0 ? " (next: " + unproved[0] + ")" : "" }}.
    stop: block
    allow:
      write:
        - '{{ params.constitution == "only" and chosen in runnable ? "" : profile_path }}'
        - '{{ params.constitution == "skip" ? "" : ".specify/memory/constitution.md" }}'
    on:
      hook.stop: &prove
        require: [has_profile, no_work_changed, consented, suite_runs, file_runs, single_runs, no_match_is_no_pass, others_run]
        do: [set: { proofs: "{{ concat(vars.proofs, [digest(stack)]) }}", baseline: "" }]
        to: route
      check: *prove
      approve:
        do:
          - &note_accepted
            note: '{{ no_work_changed ? "" : "Accepted, though changed during " + run.state + ": " + join(take(stage_work.files, 10), ", ") }}'
          - note: '{{ has_profile and not consented ? "Allowed despite its side effects: " + stack.suite : "" }}'
          - set: { consented: true }
        to: setup

  locate:
    instructions: >-
      {{ pointed_at == "" ? "No feature is selected." : pointed_at + " is not a folder of this project." }} Ask the person
      which one is meant; do not guess from the branch or from dates. Then write
      `{"feature_directory": "specs/NAME"}` to .specify/feature.json, unless `feature=` or SPECIFY_FEATURE_DIRECTORY
      gave the wrong name: then the person aborts and starts again.
    allow: { write: [.specify/feature.json] }
    always: { if: folder != "", to: route }

  mend:
    instructions: |-
      Mend these lines, and change no behavior's meaning or state:
      {{ join(list.problems, "\n") }}
    stop: block
    allow: { write: ["{{ list_path }}"] }
    always: { if: len(list.problems) == 0, to: route }

  agree:
    instructions: >-
      {{ join(given_up, ", ") }} left {{ list_path }} or became DROPPED. Put that back, or tell the person why and
      stop: only they can give up a behavior.
    allow: { write: ["{{ list_path }}"] }
    always: { if: len(given_up) == 0, to: route }
    on:
      approve:
        do:
          - note: "Dropped: {{ join(given_up, ', ') }}"
          - set: { known: "{{ all_ids }}", dropped: "{{ dropped_now }}", baseline: "" }
        to: route

  plan:
    instructions: |-
      From the spec and plan in {{ vars.dir }}, {{ list.exists ? "update" : "write" }} {{ list_path }}. No tests or source yet. {{ template }}
      | id | behavior | traces | kind | state | test |
      | -- | -------- | ------ | ---- | ----- | ---- |
      | A1 | what a user can observe | AC-1 | example | PENDING | |
      {{ params.loop == "inside-out" ? "No A behaviors: put `loop: inside-out` in the frontmatter." : "Under `## Outer loop`, one A behavior for each acceptance criterion." }} {{ params.loop == "outer-only" ? "No U behaviors yet." : "Under `## Inner loop`, U behaviors for each component: both sides of each boundary, and each error. Give a unit the criterion that it serves among its traces." }}
      Untested code that will change gets rows of kind characterization first. Existing rows keep their ids and states; one whose criterion is gone becomes DROPPED. Edge cases still to place become rows. Take an ambiguous criterion to the person with `flowgate ask`.
      {{ params.tasks and task_list.exists ? "In " + tasks_path + ", make test tasks compulsory, put each before its implementation, and tag both with their behaviors, as in [U1]. Existing ids and ticks stay." : "" }}
    stop: block
    allow: { write: ["{{ list_path }}", '{{ params.tasks ? tasks_path : "" }}', "{{ vars.dir }}/spec.md"] }
    confirm: { write: ["{{ vars.dir }}/spec.md"] }
    enter: [set: { old_tasks: "{{ task_marks }}" }]
    on:
      hook.stop: &judge_plan
        require: [no_work_changed, readable, ids_kept, traced, criteria_covered, placed, tasks_kept, tasks_linked]
        do: [set: { planned: true, old_tasks: [], dropped: "{{ params.refresh ? dropped_now : vars.dropped }}" }]
        to: route
      check: *judge_plan
      approve: [{ if: not no_work_changed, do: [*note_accepted], to: plan }, *judge_plan]

  baseline:
    enter:
      - set:
          baseline: '{{ green_baseline ? "green" : suite.status + (len(suite.failed) == 0 ? "" : ": " + join(take(suite.failed, 5), ", ")) }}'
          passing: "{{ keep(suite.passed) }}"
      - write:
          path: "{{ log_path }}"
          append: true
          text: >-
            {{ "baseline" in doc(log_path).sections ? "" : (doc(log_path).exists ? "" : "# Cycle log\n") + "\n## Baseline\n\n- suite: `" + stack.suite + "` -> " +
               suite.status + " (" + string(len(suite.passed)) + " passed, " + string(len(suite.failed)) + " failed)\n- commit: " +
               (git().head == "" ? "none" : "`" + git().head[:7] + "`") + "\n- recorded: " + timestamp() + "\n" }}
    always: { to: route }

  run:
    instructions: >-
      Take the behaviors of {{ list_path }} one at a time, as flowgate hands them over. It runs the tests, sets each
      state, keeps the cycle log and ticks the tasks, so leave those to it. Add a row for any behavior that you discover.
      Never weaken, skip or delete a test. If a requirement is ambiguous or impossible, or a service or credential is
      missing, set the row to `BLOCKED: why`. {{ template }}
      {{ len(runnable) > 1 ? "The stack is " + stack_name + "; for another, first put its test in the row's test cell." : "" }}
    deny: { write: ["{{ log_path }}", "{{ report_path }}", "{{ profile_path }}"] }
    flow: speckit-cycle
    with:
      id: "{{ vars.current }}"
      dir: "{{ vars.dir }}"
      cwd: "{{ cwd }}"
      suite: "{{ stack.suite }}"
      single: "{{ (vars.current in units_of ? stack.acceptance : nil) ?? stack.single ?? stack.file ?? stack.suite }}"
      test_glob: "{{ globs[stack_name] }}"
      other_glob: "{{ flatten(map(filter(runnable, # != stack_name), globs[#])) }}"
      support: "{{ support }}"
      inline: '{{ stack.inline_tests ?? (stack.suite contains "cargo") }}'
      excused: "{{ open_tests }}"
      passing: "{{ vars.passing }}"
      earlier: "{{ without(authorship().uncommitted, authorship().shared) }}"
      stays_red: "{{ len(units_of[vars.current] ?? []) > 0 }}"
      commit: "{{ params.commit }}"
      tcr: "{{ params.tcr }}"
    on:
      hook.after_tool:
        if: len(event.writes) > 0 and params.tasks and tasks_path in event.writes and len(ahead) > 0
        do: *untick
      flow.pass:
        do:
          - set:
              proven: "{{ concat(vars.proven, [vars.current]) }}"
              passing: "{{ event.data.passing }}"
              cycles: "{{ vars.cycles + 1 }}"
        to: route
      flow.partial:
        # A row that is still PENDING has only changed its stack.
        do: [set: { cycles: '{{ vars.cycles + (any(owed, .id == vars.current and .state == "PENDING") ? 0 : 1) }}' }]
        to: route

  halted:
    instructions: >-
      {{ vars.baseline == "green" ? "Blocked: " + join(blocked, "; ") + ". Once that is settled, set the row to PENDING." :
         "The loop needs a green suite, and `" + stack.suite + "` gave " + vars.baseline + ". If that is an open behavior's test, put it in the row's test cell." }}
      Otherwise report this to the person and stop.
    confirm: { write: ["{{ outside(event.writes, list_path) }}"] }
    enter:
      - notify: 'speckit has halted: {{ vars.baseline == "green" ? "blocked on " + join(blocked, "; ") : "the suite gave " + vars.baseline }}'
    on:
      hook.stop: { if: (len(queue) > 0 or len(blocked) == 0) and green_baseline, do: &look_again [set: { baseline: "" }], to: route }
      check: { do: *look_again, to: route }

  verify:
    instructions: |-
      Have the `verifier` subagent audit {{ params.branch ? "all that this branch changed" : vars.dir }}, then stop or check. {{ template }}
      For the verifier: fix nothing. Judge each behavior of {{ list_path }} PROVEN, LIKELY (red logged, history squashed), TEST_AFTER, NO_TEST or NOT_APPLICABLE; git history outranks {{ log_path }}. Look for weak or weakened tests and untested criteria. {{ params.quick ? "Try no mutants." : "Try mutants one at a time in " + (params.deep ? "every changed file" : "a sample of the changed files") + "; edit each back exactly, and retest." }}
      Write {{ report_path }} last, as Markdown: frontmatter with `verdict`, and the counts behaviors, proven, likely, test_after, no_test, high_smells, criteria_total, criteria_covered and mutants_survived; then `## Findings`, a table of #, Severity (HIGH, MED, LOW), Finding, Evidence.
      FAIL: a HIGH finding, TEST_AFTER, NO_TEST, a weakened test, an untested criterion or a surviving mutant. PASS_WITH_GAPS: only weak evidence (LIKELY, no mutants or coverage). BLOCKED: the tests cannot run, or fail for another reason. Else PASS.
    stop: block
    allow: { write: ['{{ by_verifier ? "**" : authored("verify") }}'] }
    deny: { write: ["{{ list_path }}", "{{ log_path }}", "{{ profile_path }}"], shell: [git commit] }
    enter: [set: { report_signed: "", report_before: "{{ digest(report.text) }}", old_tasks: "{{ task_marks }}" }]
    on:
      # Anyone may put back a mutant that was left behind.
      hook.before_tool: { if: 'len(event.writes) > 0 and len(outside(event.writes, authored("verify"))) > 0', require: [by_verifier] }
      hook.subagent_start: { if: by_verifier, do: [set: { report_before: "{{ digest(report.text) }}" }] }
      hook.after_tool:
        if: by_verifier and report_path in event.writes
        do: &sign [set: { report_signed: "{{ digest(report.text) }}" }]
      hook.subagent_stop:
        - { if: by_verifier and digest(report.text) != vars.report_before, require: [no_work_changed, has_verdict], do: *sign }
        - { if: by_verifier, require: [no_work_changed, reviewed] }
      hook.stop: &judge_review { require: [no_work_changed, reviewed, has_verdict], to: judge }
      check: *judge_review
      approve: [{ if: not no_work_changed, do: [*note_accepted], to: verify }, *judge_review]

  # What a program can tell counts whatever the report says.
  judge:
    enter:
      - set:
          faults: >-
            {{ concat(map(ahead, "HIGH: ticked ahead of its behavior: " + .text), map(owed_ids, "HIGH: " + # + " is not proven by a test"),
               map(list.unplaced, "HIGH: still to place: " + .text),
               map(given_up, "HIGH: " + # + " was given up without the person's word"),
               map(not_passing, "HIGH: the test of " + .id + " is gone, skipped or failing: " + .test),
               all(list.items, .state == "DROPPED") ? ["HIGH: the test list has no behavior left"] : map(list.problems, "HIGH: " + #),
               map(filter(last_runs, .result.status != "passed"), "HIGH: `" + .line + "` gave " + .result.status)) }}
      - note: '{{ join(vars.faults, "; ") }}'
      - note: '{{ join(review.reasons, "; ") }}'
      - note: '{{ params.quick ? "No mutants were tried (quick), so the strength of the tests is unmeasured" : "" }}'
    always:
      - if: params.tasks and task_list.exists and len(to_remedy) > 0 and len(task_marks) == len(vars.old_tasks)
        do:
          - write:
              path: "{{ tasks_path }}"
              append: true
              text: |

                ## Phase {{ count(doc(tasks_path).headings, # startsWith "Phase ") + 1 }}: TDD remediation

                {{ let top = max(concat([0], map(filter(task_list.items, .id matches `^T\d+$`), int(.id[1:]))));
                   join(map(to_remedy, let n = string(top + #index + 1);
                     "- [ ] T" + repeat("0", max(0, 3 - len(n))) + n + " " + replace(replace(#, "[", "("), "]", ")")), "\n") }}
      - { if: len(vars.faults) > 0 or review.status == "fail", to: failed }
      - { if: review.status == "partial" or params.quick, to: partial }
      - to: done

  done: { final: pass }
  partial: { final: partial }
  failed: { final: fail }

invariants:
  - { reach: judge, only_via: verify }
