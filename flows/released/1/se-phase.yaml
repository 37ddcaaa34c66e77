version: 1
name: se-phase
description: A base for other flows to extend. It finds and reads the files of one phase, in either layout of a .se folder.
extends: se-folder

params:
  phase:
    type: string
    description: A roadmap number or a slug. By default the phase that is under way or next.
    default: '{{ roadmap.current.id != "" ? roadmap.current.id : first(unfinished) ?? string(roadmap.total + 1) }}'
  eval:
    type: string
    description: The eval's shell line, where the config has no commands.eval.
    default: >-
      {{ exists("evals/run.sh") ? "bash evals/run.sh"
         : doc("package.json").text matches '"scripts"[^}]*"eval"\\s*:' ? "npm run eval"
         : doc("Makefile").text matches "(?m)^eval:" ? "make eval" : "" }}
  id:
    type: string
    description: The phase's name in the newer layout, where plans/ID.md is spec and plan in one. Empty in the older.
    default: >-
      {{ exists(params.dir + "/plans/" + params.phase + ".md") ? params.phase
         : exists(params.dir + "/plans/" + name + ".md") ? name
         : not newer_layout or exists(folder + "/plan.md") ? ""
         : params.phase matches "^[0-9]+$" ? name : params.phase }}

let:
  # The phases that were begun or planned and have no summary, in that order.
  unfinished: >-
    concat(map(concat(files(params.dir + "/phases/*/progress.json"), files(params.dir + "/phases/*/plan.md")), split(#, "/")[-2]),
           map(files(params.dir + "/plans/*.md"), trimSuffix(split(#, "/")[-1], ".md")))
    | map(trimPrefix(#, "phase-")) | filter(# not in map(roadmap.items, .id) and not exists(
      params.dir + "/{phases/phase-" + # + "/summary.md,verification/{phase-,}" + # + ".review.json}") or exists(params.dir + "/phases/phase-" + # + "/progress.json"))
  name: '"phase-" + params.phase'
  folder: params.dir + "/phases/" + name
  spec_file: 'params.id == "" ? params.dir + "/specs/" + name + ".md" : plan_file'
  plan_file: 'params.id == "" ? folder + "/plan.md" : params.dir + "/plans/" + params.id + ".md"'
  check_file: 'params.dir + "/verification/" + (params.id == "" ? name : params.id) + ".json"'
  review_file: 'params.dir + "/verification/" + (params.id == "" ? "review-" + params.phase : params.id + ".review") + ".json"'
  progress_file: folder + "/progress.json"
  gate_file: folder + "/gate-pending.json"

  listed: filter(roadmap.items, .id == params.phase)
  the_spec: spec(spec_file)
  the_plan: plan(plan_file)
  tasks: the_plan.tasks
  # One digest for each promise. More may be added; none may change or go.
  terms: >-
    concat(map(the_spec.criteria, digest(.text)), map(the_plan.gates, digest(#)), map(tasks, digest([.id, .title])),
           map(tasks, digest([.id, .type, strategies[.number - 1], .untested, .allowed, .forbidden])))

  # A task's strategy is its marker, else the plan's, else what its commit type says. The phase takes the strongest.
  strategies: >-
    map(tasks, .verify != "" ? .verify : .no_test != "" ? "none" : the_plan.verify != "" ? the_plan.verify
               : .type == "docs" ? "spec-check" : .type == "chore" ? "none" : "test")
  eval_configured: any(files(".flowgate/config*.yaml"), data(#).commands?.eval != nil)
  has_eval: eval_configured or params.eval != ""
  evals: 'eval_configured ? command("eval") : {ok: tests_with(params.eval, "").status == "passed", tail: tests_with(params.eval, "").tail}'

  # What the agent is told to write, in this layout.
  plan_shape: >-
    params.id != "" ? plan_file + ": the `##` sections Files, Tasks, Acceptance criteria (2-10 observable facts), Risks (bullets ending `confirm: yes` or `confirm: no`) and Proof."
    : "1. " + spec_file + ": `## Goal`, `## Acceptance Criteria` (2-10 bullets, each observable), `## Out of Scope`.\n2. " + plan_file
      + ": `risk_gates: []`, or a YAML list of {task, kind, reason, confirmation} for what is hard to undo (git history, files, dependencies, schemas, remote state); then `## Tasks`."
  how_to_plan: >-
    join([
      "Plan phase " + params.phase + join(map(listed, " (" + .title + ")")) + ", or have the planner subagent do it. Change no code yet. "
        + (spec_ready and plan_ready ? "Already in place, to amend only where needed:" : "Write:"),
      plan_shape,
      "A task is 2-30 minutes of work, its test included, and each criterion maps to one:",
      "### Task 1: Title",
      "- **Verification:** `a command`",
      "- **Commit:** `feat(scope): text`",
      "- **Allowed paths:** globs, tests included (perhaps also **Forbidden paths:**)",
      "Tasks are done test first, except docs and chore, or where the title has [[ NO-TEST: why ]] or [[ VERIFY: eval ]]. Mark a question [[ ASK: ... ]] and put it to the person.",
      "Then stop: flowgate checks the plan and gives you the next task."], "\n")
  review_shape: >-
    params.id == "" ? '{"phase": ' + toJSON(params.phase) + ', "status": "pass|partial|fail", "reason": "...", "unmet_criteria": [], "new_findings": ["blocker|major|minor|nit — file:line — problem — why — fix"]}'
    : '{"record_version": 1, "id": ' + toJSON(params.id) + ', "status": "pass|partial|fail", "review": "complete", "criteria": [{"text", "status": "met|unmet|unverified", "evidence"}], "findings": [{"severity": "blocker|major|minor|nit", "file", "problem", "fix"}]}'

  # The least Python that pyproject.toml asks for, as "3.12"; "" if it names none.
  least_python: >-
    let line = find(split(doc("pyproject.toml").text, "\n"), # matches `^\s*requires-python\s*=.*[>~=]=\s*3\.\d`) ?? "";
    let bound = find(split(replace(replace(split(line, "#")[0], " ", ""), ",", "="), "="), # matches `^3\.\d`) ?? "";
    join(take(split(trim(bound, "\"'\t<>!~"), "."), 2), ".")

guards:
  spec_ready:
    expr: len(the_spec.missing) + len(the_spec.vague) + len(the_spec.asks) == 0 and len(the_spec.criteria) >= 2
    message: >-
      {{ spec_file }} needs its sections, no open question, and two or more criteria that can be checked
      (it has {{ len(the_spec.criteria) }}).
  plan_ready:
    expr: len(tasks) > 0 and the_plan.gates_declared and len(the_plan.problems) + len(the_plan.asks) == 0
    message: "{{ plan_file }} needs tasks, risk_gates, and the person's answer in place of each [[ ASK ]]."
  python_too_old: >-
    least_python != "" and tests_with("python3 -c 'import sys; sys.exit(sys.version_info < (" + replace(least_python, ".", ", ") + "))'", "").status == "failed"
