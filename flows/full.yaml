version: 1
name: full
description: Clarify a large piece of work, agree its spec and roadmap, then carry out one phase after another.
extends: se-folder

params:
  commit: { default: true, description: Whether each task must be committed. }
  checks:
    type: list
    names: commands
    description: Commands of the config that must pass. By default pdca's.
    default: '{{ params_of("pdca").checks ?? [] }}'
  review:
    type: bool
    description: With false the work is not reviewed, and the receipt says so. By default pdca's.
    default: '{{ params_of("pdca").review ?? true }}'
  spec_sections:
    default: [Non-goals, Acceptance criteria, Edge cases, Trade-offs, Open questions]
    description: The sections that the spec must have, besides What we're building.
  vague_phrases:
    default: [works correctly, functions properly, is implemented, should work, behaves as expected, works well]
    description: A criterion of the spec with one of these cannot be checked.
vars:
  mode: ""      # from-scratch or finish-existing
  spec: ""      # the feature spec's path
  terms: ""     # a digest of what the person accepted in it
  finished: []  # the ids of the phases that are done, and of those agreed and still to do
  to_do: []
  phase: ""     # the one in hand
  partial: false
  scaffolded: false
artifacts+: ["{{ adr_dir }}/**"]
progress: "{{ project.report }}"

use:
  project: { module: se-standing, with: { dir: "{{ params.dir }}" } }
  questions: questions
  draft:
    module: feature-spec
    with: { dir: "{{ params.dir }}", file: "{{ vars.spec }}", sections: "{{ params.spec_sections }}",
            vague: "{{ params.vague_phrases }}" }
  decisions: { module: decisions, with: { folder: "{{ adr_dir }}" } }
  scaffold: { module: commit-rules, with: { required: "{{ params.commit }}", since: design } }
  last_review:
    module: final-review
    with: { spec: "{{ vars.spec }}", dir: "{{ params.dir }}", phase: "{{ vars.phase }}",
            due: '{{ params.review and vars.spec != "" and vars.to_do == [vars.phase] }}' }

events:
  approve: { by: human, assent: true, phrases: [approve, approved, accept, confirm, lgtm] }
  continue: { by: human, phrases: [continue, next, next phase] }
  extend: { by: human, description: add a milestone }
  archive: { by: human, phrases: [archive and restart, archive] }

deny: { write: ["{{ unused_adr_dir }}"] }
always: [{ label: the folder is new, if: se.is_new, do: [se.ignore] }]

initial: survey
states:
  survey: # takes up whatever the folder already holds
    enter:
      - set:
          mode:
            - { if: saved.mode != nil, text: "{{ saved.mode }}" }
            - { if: has_code, text: finish-existing }
            - text: from-scratch
          finished: "{{ done_ids }}"
          to_do: "{{ filter(map(roadmap.open, .id), under_way) }}"
          spec: '{{ draft_spec ?? accepted_spec ?? "" }}'
      - set: { terms: [{ if: feature.status == "accepted", text: "{{ terms }}" }] }
    always:
      - { label: every phase is done, if: under_way and len(roadmap.open) == 0, to: choose }
      - { label: a roadmap is under way, if: under_way, to: phase }
      - label: there is an accepted spec, or only a roadmap
        if: vars.terms != "" or vars.spec == "" and roadmap.total > 0
        to: design
      - { label: there is a draft spec, if: vars.spec != "", to: spec }
      - { label: there is code to survey, if: vars.mode == "finish-existing" and not researched, to: research }
      - to: clarify

  choose:
    instructions: >-
      Every phase of {{ roadmap_file }} is done. Show the person where the project stands, and stop.
      They reply "extend" to add a milestone, or "archive and restart".
    allow: { write: [] }
    on:
      extend: clarify
      archive: { do: [archive], to: survey }

  research:
    instructions:
      all:
        - - { if: event.agent == "researcher", text: Survey the code }
          - text: Have the researcher subagent survey the code
        - >-
          and write {{ research_file }}: what works, what is missing or broken, the risks, and what to do first.
          Change nothing else.
    stop: block
    allow: { write: ["{{ research_file }}"] }
    on:
      hook.subagent_stop:
        { label: it is the researcher, if: event.agent == "researcher", require: [researched], to: clarify }
      hook.stop: { require: [researched], to: clarify }
      hook.before_tool: { label: it writes a spec or a plan, if: planning, require: [researched], to: clarify }

  clarify:
    instructions:
      all:
        - if: exists(research_file) and roadmap.total == 0
          text: >
            Tell the person the top three findings and actions of {{ research_file }}, and whether it is partial.
        - "{{ draft.how_to_clarify }}\nThen write a new {{ draft.format }}"
    allow: { write: ["{{ params.dir }}/specs/*.md"] }
    deny: { write: ["{{ params.dir }}/specs/phase-*"] }
    confirm: { write: ["{{ specs }}"] } # nothing is overwritten unasked
    always: { label: a new spec is written, if: spec_begun, do: [take_spec], to: spec }
    on:
      approve: { require: [spec_begun], do: [take_spec], to: spec } # it was written where no hook saw it
      hook.stop or hook.after_tool: { label: it asks, if: questions.asks, do: [questions.count] }

  spec:
    instructions:
      all:
        - - { if: vars.terms == "", text: "Finish {{ vars.spec }}." }
          - text: "{{ vars.spec }} has changed since it was accepted."
        - Show it to the person and stop. Revise it until they reply "approve"; from then on it binds.
    allow: { write: ["{{ vars.spec }}"] }
    always:
      label: the person has just approved it
      if: event.name == "approve" and vars.terms == "" and spec_ready and still_a_draft
      do: [accept_spec]
      to: design
    on:
      hook.stop:
        require: [spec_ready, still_a_draft]
        do:
          - notify:
              all:
                - Read {{ vars.spec }}, and reply "approve" to accept it.
                - if: questions.asked == 0 and fresh(vars.spec)
                  text: The agent was not seen to ask you anything, so look for its guesses.
      approve:
        - { label: it was accepted before, if: vars.terms != "", require: [spec_ready], do: [accept_change], to: next }
        - { require: [spec_ready, still_a_draft], do: [accept_spec], to: design }

  design:
    enter: # from here on, a scaffold is in order
      - note: [{ if: scaffolding, text: "{{ early_note }}" }]
      - set: { scaffolded: "{{ scaffolding }}" }
    instructions:
      all:
        - if: len(roadmap.open) > 0
          text: "{{ roadmap_file }} has open phases already. Keep them, and amend only what is needed.\n"
        - "1. Record each real architectural choice as {{ decisions.format }}\n"
        - - { if: scaffolding, text: "2. Scaffold only enough for the project and its tests to run. Commit nothing.\n" }
          - text: "2. Change no code. Commit nothing.\n"
        - - if: len(vars.finished) > 0
            text: 3. Append a milestone of 1-5 phases to {{ roadmap_file }}, renumbering none,
          - text: 3. Draft 3-7 phases of 2-5 days in {{ roadmap_file }},
        - |-
          or have the planner subagent do it:
          ### Phase {{ len(vars.finished) + len(vars.to_do) + 1 }}: Title
          **Goal:** one line, then likewise **Scope:**, **Deliverable:** and **Depends on:**
          **Status:** pending
          Show the person the roadmap and stop. Revise it until they reply "approve".
    allow: { write: ["{{ design_paths }}"] }
    deny: { write: ["{{ params.dir }}/{phases,plans,verification}/**"], shell: [git commit] }
    confirm: { write: ["{{ vars.spec }}", "{{ state_file }}"] }
    on:
      hook.stop:
        require: [roadmap_ready, done_phases_kept, decisions.in_order]
        do: [notify: 'Read {{ roadmap_file }}, and reply "approve" to begin.']
      approve:
        - label: the folder is new # and so stays out of git
          if: not exists(state_file) and not exists(params.dir + "/.gitignore")
          require: [roadmap_ready, done_phases_kept, decisions.in_order]
          do: [write: { path: "{{ params.dir }}/.gitignore", append: true, text: "*\n" }]
          to: agree
        - { require: [roadmap_ready, done_phases_kept, decisions.in_order], to: agree }

  agree:
    enter:
      - note:
          - if: len(dropped) > 0
            text: You approved a roadmap without the agreed phase {{ join(dropped, ", ") }}
      - set: { to_do: "{{ map(roadmap.open, .id) }}" }
      - update: { path: "{{ state_file }}", keys: "{{ merge(standing, {mode: vars.mode}) }}" }
    always: [{ label: a scaffold was written, if: len(loose_scaffold) > 0, to: commit }, to: next]

  commit: # a task commits only its own paths, so without this a clone would not build
    instructions:
      all:
        - { if: not git().exists, text: Run `git init`. }
        - "Commit the scaffold as `chore: scaffold`. Its files: {{ list_of(scaffold_files, 30) }}."
        - Have git ignore what is generated, and leave out any that your commands did not make.
    stop: block
    allow: { write: ["**/.gitignore"] }
    always: { label: it is committed, if: len(loose_scaffold) == 0, to: next }
    on:
      hook.stop: { require: [scaffold.committed], do: [scaffold.note_leftovers], to: next }

  next: # what the person agreed to must still stand
    always:
      - { label: the spec changed, if: not spec_as_accepted, to: spec }
      - { label: the roadmap changed, if: not roadmap_as_agreed, to: design }
      - label: a phase has ended, and more are left
        if: len(vars.to_do) > 0 and vars.phase != "" and event.name in ["hook.stop", "accept"]
        to: between
      - { label: a phase is left, if: len(vars.to_do) > 0, to: phase }
      - { label: a phase was accepted as partial, if: vars.partial, to: accepted }
      - to: done

  phase:
    enter:
      - note: [{ if: not vars.scaffolded, text: "{{ early_note }}" }]
      - set: { phase: "{{ roadmap.current.id }}" }
    instructions:
      all:
        - if: event.agent != "verifier"
          text: "{{ how_to_keep_to_roadmap }}"
        - "{{ last_review.instructions }}"
    flow: pdca
    with:
      phase: "{{ vars.phase }}"
      dir: "{{ params.dir }}"
      commit: "{{ params.commit }}"
      checks: "{{ params.checks }}"
      review: "{{ params.review }}"
    confirm: { write: ["{{ vars.spec }}"] }
    on:
      hook.subagent_stop:
        label: the last review is written
        if: event.agent == "verifier" and last_review.is_written
        require: [last_review.covers_spec]
      flow.pass: { do: [finish_phase], to: next }
      flow.partial: { do: [finish_phase, set: { partial: true }], to: next }
      extend: clarify
      archive: { do: [archive], to: survey }

  between: # one phase a turn, unless the person asks for more
    enter: [notify: "{{ roadmap.done }} of {{ roadmap.total }} phases are done. Next: {{ roadmap.current.title }}."]
    instructions: >-
      {{ roadmap.done }} of {{ roadmap.total }} phases are done. Report on the last one and stop. When the person wants
      the next ({{ roadmap.current.title }}), or has already asked for it, run `flowgate fire next`.
      For other work they send "flowgate abort", which loses nothing.
    allow: { write: [] }
    on:
      continue: next
      next: next
      hook.before_tool: { label: it writes a spec or a plan, if: planning, to: next }
      extend: clarify

  done: { final: pass }
  accepted: { final: partial }

guards:
  # state.json counts the phases once the person approves the roadmap.
  under_way: roadmap.total > 0 and ((saved.total_phases ?? 0) > 0 or any(roadmap.items, .status != "pending"))
  researched:
    expr: trim(doc(research_file).text) != ""
    message: The researcher has not written {{ research_file }}.
  spec_begun:
    expr: (event.tool == "" or len(event.writes) > 0) and len(new_specs) > 0
    message: No new spec has been written in {{ params.dir }}/specs.
  planning: len(within(event.writes, params.dir + "/{specs,phases,plans}/**")) > 0
  spec_ready: draft.ready
  still_a_draft: vars.terms != "" or draft.is_draft
  spec_as_accepted: vars.spec == "" or terms == vars.terms
  roadmap_ready:
    expr: >-
      len(roadmap.problems) == 0 and len(roadmap.open) + len(vars.to_do) > 0
      and len(roadmap.open) <= len(vars.to_do) + 7 and all(roadmap.open, .goal != "")
    message: "{{ roadmap_file }} needs one to seven new phases, each with a **Goal:** and a **Status:**."
  done_phases_kept:
    expr: done_ids == vars.finished
    message: >-
      The phases that are done are [{{ vars.finished }}], but {{ roadmap_file }} says [{{ done_ids }}].
      Only a passed review marks a phase done, and a done phase stays.
  roadmap_as_agreed: done_phases_kept and len(roadmap.problems) == 0 and map(roadmap.open, .id) == vars.to_do

actions:
  take_spec: [set: { spec: "{{ new_specs[0] }}", terms: "" }]
  accept_spec: [mark: { path: "{{ vars.spec }}", item: status, as: accepted }, set: { terms: "{{ terms }}" }]
  accept_change:
    - note: [{ if: not spec_as_accepted, text: "You approved a change to the accepted {{ vars.spec }}" }]
    - set: { terms: "{{ terms }}" }
  finish_phase:
    - last_review.note_gaps
    - decisions.note_faults
    - set:
        finished: "{{ filter(map(roadmap.items, .id), # in vars.finished or # == vars.phase) }}"
        to_do: "{{ filter(vars.to_do, # != vars.phase) }}"
  archive:
    - note: You had {{ params.dir }} archived, to start again
    - run: mv {{ params.dir }} {{ params.dir + "-archive-" + replace(timestamp(), ":", "") }}

let:
  adr_dir: [{ if: charter, text: .claude/knowledge/adr }, { text: "{{ params.dir }}/adr" }]
  unused_adr_dir: [{ if: may_reach_folder and charter, text: "{{ params.dir }}/adr" }]
  how_to_keep_to_roadmap:
    all:
      - Phase {{ vars.phase }} of {{ roadmap.total }} in {{ roadmap_file }}.
      - - { if: vars.spec == "", text: Ask the person before work that it lacks. }
        - text: Ask the person before work that it lacks or that contradicts {{ vars.spec }}.
      - Record architectural choices in {{ adr_dir }}, and announce each hand-over to a subagent.
  research_file: params.dir + "/research.md"
  design_paths: [{ if: scaffolding, value: '["**"]' }, { value: "[params.dir, adr_dir]" }]
  scaffolding: vars.mode == "from-scratch" and len(vars.finished) + len(vars.to_do) == 0
  scaffold_files: [{ if: vars.scaffolded and params.commit, value: authored("design") }, { value: "[]" }]
  loose_scaffold: [{ if: git().exists, value: "common(scaffold_files, git().uncommitted)" }, { value: scaffold_files }]
  has_code: >-
    len(files("{,*/,*/*/}*.{go,py,js,jsx,mjs,ts,tsx,rs,java,kt,rb,php,cs,c,cc,cpp,swift,ex,dart,scala}",
              "{pom.xml,build.gradle,build.gradle.kts,package.json,go.mod,Cargo.toml,pyproject.toml}")) > 0

  specs: draft.paths
  new_specs: 'filter(specs, # != vars.spec and fresh(#))'
  draft_spec: find(specs, spec(#).status == "draft" and not under_way)
  accepted_spec: findLast(specs, spec(#).status == "accepted")
  feature: "spec(vars.spec, {vague: params.vague_phrases, feature_sections: params.spec_sections})"
  terms: digest([map(feature.criteria, .text), map(feature.non_goals, .text)])

  done_ids: map(filter(roadmap.items, .status == "complete"), .id)
  dropped: without(vars.to_do, map(roadmap.open, .id))
  # pdca answers only for what is done once it has begun.
  early_note:
    - if: vars.phase == "" and len(authored()) > 0
      text: "Changed before the plan was agreed: {{ list_of(authored(), 10) }}"
