version: 1
name: se-phase
description: A base for other flows to extend. It finds and reads one phase's files, in either layout of a .se folder.
extends: se-folder

params:
  phase:
    type: string
    description: A roadmap number or a slug. By default the phase that is under way or next.
    default:
      - { if: roadmap.current.id != "", text: "{{ roadmap.current.id }}" }
      - { if: len(unfinished) > 0, text: "{{ unfinished[0] }}" }
      - text: "{{ string(roadmap.total + 1) }}"
  eval:
    type: string
    description: The eval's shell line, where the config has no commands.eval.
    default:
      - { if: exists("evals/run.sh"), text: bash evals/run.sh }
      - { if: 'doc("package.json").text matches `"scripts"[^}]*"eval"\s*:`', text: npm run eval }
      - { if: 'doc("Makefile").text matches "(?m)^eval:"', text: make eval }
  id:
    type: string
    description: The phase's name in the newer layout, where plans/ID.md is spec and plan in one. Empty in the older.
    default:
      - { if: exists(params.dir + "/plans/" + params.phase + ".md"), text: "{{ params.phase }}" }
      - { if: exists(params.dir + "/plans/" + name + ".md"), text: "{{ name }}" }
      - { if: not newer_layout or exists(folder + "/plan.md"), text: "" }
      - { if: 'params.phase matches "^[0-9]+$"', text: "{{ name }}" }
      - text: "{{ params.phase }}"
  spec_sections:
    default: [Goal, Acceptance Criteria, Out of Scope]
    description: The sections that a phase's spec must have.
  plan_sections:
    default: [Files, Acceptance criteria, Risks]
    description: The sections that a plan in the newer layout must have, besides Tasks and Proof.
  vague_phrases:
    default: [works correctly, functions properly, is implemented, should work, behaves as expected, works well]
    description: A criterion with one of these cannot be checked.
  bug_words:
    default: [fix, fixes, bug, bugs, broken, regression, crash, crashes, error, incorrect, wrong, fails, doesn't work]
    description: A task that is no feat, refactor or perf is a bug if its title or What field has one of these.
vars:
  before_specs: # a roadmap's phase that was planned before specs were required
    type: bool
    default: "{{ len(listed) > 0 and exists(plan_file) and not exists(spec_file) }}"

actions:
  warn_of_no_spec:
    - say: [{ if: without_spec, text: "Warning: {{ no_spec }}." }]
    - note: [{ if: without_spec, text: "{{ no_spec }}" }]

guards:
  spec_ready:
    expr: >-
      len(the_spec.missing) + len(the_spec.vague) + len(the_spec.asks) == 0 and len(the_spec.criteria) >= 2
      or without_spec
    message: >-
      {{ spec_file }} needs its sections, no open question, and two or more criteria that can be checked
      (it has {{ len(the_spec.criteria) }}).
  plan_ready:
    expr: len(tasks) > 0 and the_plan.gates_declared and len(the_plan.problems) + len(the_plan.asks) == 0
    message: "{{ plan_file }} needs tasks, risk_gates, and the person's answer in place of each [[ ASK ]]."
  python_too_old: least_python != "" and tests_with(python_probe, "").status == "failed"

let:
  name: '"phase-" + params.phase'
  folder: params.dir + "/phases/" + name
  spec_file:
    - { if: params.id == "", text: "{{ params.dir }}/specs/{{ name }}.md" }
    - text: "{{ plan_file }}"
  plan_file:
    - { if: params.id == "", text: "{{ folder }}/plan.md" }
    - text: "{{ params.dir }}/plans/{{ params.id }}.md"
  check_file: { text: "{{ params.dir }}/verification/{{ params.id ?: name }}.json" }
  review_file:
    - { if: params.id == "", text: "{{ params.dir }}/verification/review-{{ params.phase }}.json" }
    - text: "{{ params.dir }}/verification/{{ params.id }}.review.json"
  progress_file: folder + "/progress.json"
  summary_file: folder + "/summary.md"
  gate_file: folder + "/gate-pending.json"

  # The phases that were begun or planned, in that order. One is finished once it has a summary or a review.
  on_disk: >-
    concat(files(params.dir + "/phases/*/progress.json"), files(params.dir + "/phases/*/plan.md"))
    | map(split(#, "/")[-2])
    | concat(map(files(params.dir + "/plans/*.md"), trimSuffix(split(#, "/")[-1], ".md")))
    | map(trimPrefix(#, "phase-"))
  unfinished: >-
    filter(on_disk, exists(params.dir + "/phases/phase-" + # + "/progress.json")
      or # not in map(roadmap.items, .id)
      and not exists(params.dir + "/{phases/phase-" + # + "/summary.md,verification/{phase-,}" + # + ".review.json}"))

  listed: filter(roadmap.items, .id == params.phase)
  without_spec: vars.before_specs and not exists(spec_file)
  no_spec: { text: "Phase {{ params.phase }} was planned with no spec, so it is judged by its plan alone" }
  the_spec: >-
    spec(spec_file, {vague: params.vague_phrases, phase_sections: params.spec_sections,
                     plan_sections: params.plan_sections})
  the_plan: "plan(plan_file, {bug_words: params.bug_words})"
  tasks: the_plan.tasks
  # One digest for each promise. More may be added; none may change or go.
  terms: >-
    concat(map(the_spec.criteria, digest(.text)), map(the_plan.gates, digest(#)), map(tasks, digest([.id, .title])),
           map(tasks, digest([.id, .type, strategies[.number - 1], .untested, .allowed, .forbidden])),
           map(filter(tasks, .command != ""), digest([.id, "verification", .command])))

  # A task's strategy is its marker, else the plan's, else what its commit type says. The phase takes the strongest.
  strategies: >-
    map(tasks, .verify ?: (.no_test != "" ? "none" : the_plan.verify) ?: strategy_of_type[.type] ?: "test")
  strategy_of_type: '{docs: "spec-check", chore: "none"}'
  eval_configured: any(files(".flowgate/config*.yaml"), data(#).commands?.eval != nil)
  has_eval: eval_configured or params.eval != ""
  evals:
    - { if: eval_configured, value: command("eval") }
    - value: '{ok: tests_with(params.eval, "").status == "passed", tail: tests_with(params.eval, "").tail}'

  # What the agent is told to write, in this layout.
  how_to_plan:
    all:
      - - if: len(listed) > 0
          text: Plan phase {{ params.phase }} ({{ listed[0].title }}),
        - text: Plan phase {{ params.phase }},
      - or have the planner subagent do it. Change no code yet.
      - - { if: spec_ready and plan_ready, text: "Already in place, to amend only where needed:\n" }
        - if: params.id == "" and spec_ready and exists(spec_file)
          text: "The spec is {{ spec_file }}. Write:\n"
        - text: "Write:\n"
      - |
        {{ plan_shape }}
        A task is 2-30 minutes of work, its test included, and each criterion maps to one:
        ### Task 1: Title
        - **Verification:** `a command`, which must exit 0 once the task is done
        - **Commit:** `feat(scope): text`
        - **Allowed paths:** globs, tests included (perhaps also **Forbidden paths:**)
      - >
        Tasks are done test first, except docs and chore, or where the title has [[ NO-TEST: why ]] or
        [[ VERIFY: eval ]]. Mark a question [[ ASK: ... ]] and put it to the person.
      - "Then stop, and flowgate gives you the next task."
  # The criteria and the risks are read whichever sections are asked for.
  spec_headings: uniq(concat(params.spec_sections, ["Acceptance Criteria"]))
  plan_headings: uniq(concat(params.plan_sections, ["Acceptance criteria", "Risks", "Tasks", "Proof"]))
  plan_shape:
    - if: params.id != ""
      text: >-
        {{ plan_file }}: the `##` sections {{ join(plan_headings, ", ") }}. The criteria are 2-10 observable facts, and
        the risks are bullets ending `confirm: yes` or `confirm: no`.
    - { if: spec_ready and exists(spec_file) and not plan_ready, text: "{{ plan_file_shape }}" }
    - text: >-
        1. {{ spec_file }}: `## {{ join(spec_headings, "`, `## ") }}`. The criteria are 2-10 bullets, each observable.

        2. {{ plan_file_shape }}
  plan_file_shape:
    text: >-
      {{ plan_file }}: `risk_gates: []`, or a YAML list of {task, kind, reason, confirmation} for what is hard
      to undo (git history, files, dependencies, schemas, remote state); then `## Tasks`.
  how_to_review:
    all:
      - [{ if: event.agent == "verifier", text: Judge }, text: Have the verifier subagent judge]
      - phase {{ params.phase }}
      - { if: len(own_commits) > 0, text: "(the commits from {{ own_commits[0].sha[:7] }} on)" }
      - against {{ join(uniq(filter([spec_file, plan_file], exists(#))), " and ") }}.
      - - if: event.agent == "verifier"
          text: >
            Cover each criterion, plan against commits, the suite, test-first order, broken references, commit hygiene,
            secrets, and bugs behind green tests. Repair nothing. Write {{ review_file }}:

            {{ review_shape }}
        # On some hosts the verifier hears only the main agent. Its own default form fits the older layout alone.
        - { if: params.id == "", text: "It writes {{ review_file }}. Change nothing, and stop when it is done." }
        - text: "Change nothing, and stop when it is done. It writes {{ review_file }}:\n{{ review_shape }}\n"
      - { if: charter, text: "Your report says PASS, PARTIAL or FAIL; the file stays lower case." }
  own_commits: filter(commits(), .own and not .merge)
  review_shape:
    - if: params.id == ""
      text: >-
        {"phase": {{ toJSON(params.phase) }}, "status": "pass|partial|fail", "reason": "...", "unmet_criteria": [],
        "new_findings": ["blocker|major|minor|nit — file:line — problem — why — fix"]}
    - text: >-
        {"record_version": 1, "id": {{ toJSON(params.id) }}, "status": "pass|partial|fail", "review": "complete",
        "criteria": [{"text", "status": "met|unmet|unverified", "evidence"}],
        "findings": [{"severity": "blocker|major|minor|nit", "file", "problem", "fix"}]}

  # The least Python that pyproject.toml asks for, as "3.12"; "" if it names none.
  least_python: >-
    first(map(grep(`^\s*requires-python\s*=[^#]*?[>~=]=\s*(3\.\d+)`, "pyproject.toml"), .groups[0])) ?? ""
  python_probe:
    text: python3 -c 'import sys; sys.exit(sys.version_info < ({{ replace(least_python, ".", ", ") }}))'
  python_warning:
    - if: python_too_old
      text: pyproject.toml requires Python {{ least_python }}, and python3 is older. Tell the person; this is said once.
