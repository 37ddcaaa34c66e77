version: 1
name: plan-draft
description: What a plan must have to be approved, and that no work comes before the approval.
exports: [format, advice, workable, early_edits, ready, no_early_work, note_early_work]

params:
  dir: { default: .plan, description: The plan's folder. }
  overview_lines: { default: 25, description: The most lines that overview.md may have. }
  spec_lines: { default: 60, description: The most lines that a phase's spec.md may have. }
  left: { default: [], description: The ids of the unfinished phases. }
  first: { default: true, description: Whether no plan has been approved in this run. }

guards:
  ready: { expr: len(faults) == 0, message: "{{ advice }}" }
  no_early_work:
    expr: len(early_work) == 0
    message:
      all:
        - "{{ take(early_work, 8) }} changed before the plan was approved."
        - { if: len(early_edits) > 0, text: "Undo your own edits to {{ join(take(early_edits, 8), ', ') }}." }
        - if: len(early_unsure) > 0
          text: Leave {{ join(take(early_unsure, 8), ", ") }}, which may be the person's, and tell them.
        - They can reply "approve anyway".

actions:
  note_early_work:
    - note:
        - if: not no_early_work
          text: "Accepted, though changed before the approval: {{ join(take(early_work, 10), ', ') }}"

let:
  format:
    text: |-
      {{ overview_path }}, at most {{ params.overview_lines }} lines:
        # Title
        current_phase: phase1_name
        ## Goal
        One sentence.
        ## Phases
        - [ ] phase1_name: What it delivers → pending
        - [ ] phase2_name: What it delivers → pending
        ## Blockers
        ## Last Decision
        ## Last Error

      For each phase, in {{ folders }}<its id>/:
      - spec.md, {{ spec_limit }}: what changes, where, and how to tell that it works.
      - checklist.md: one `- [ ] step` line for each step that can be checked.
      - call_chain.md, only if the path through the code needs explaining.
  spec_limit: { text: "at most {{ params.spec_lines }} lines (else split the phase)" }

  overview_path: params.dir + "/overview.md"
  folders: params.dir + "/phases/"
  overview: phases(overview_path)
  ids: map(overview.items, .id)

  # What keeps a plan from being approved, as sentences. A plan that is under way need only have no gaps.
  advice: { text: "The plan is not ready: {{ join(take(faults, 8), '; ') }}." }
  faults:
    - { if: not overview.exists, value: '[overview_path + " does not exist"]' }
    - if: len(params.left) + len(gaps) == 0
      value: 'concat(long_overview, ["every phase is finished: add one"])'
    - value: concat(gaps, long_overview, long_specs)
  workable: len(gaps) == 0 and len(params.left) > 0

  gaps: concat(overview.problems, missing_specs, empty_checklists, unlisted_folders)
  specs: 'map(params.left, folders + # + "/spec.md")'
  missing_specs: 'filter(specs, not exists(#)) | map(# + " is missing")'
  empty_checklists: >-
    map(ids, folders + # + "/checklist.md") | filter(checklist(#).total == 0) | map(# + " has no `- [ ] item`")
  unlisted_folders: >-
    without(map(files(folders + "*/*"), split(#, "/")[-2]), ids) | map(folders + # + " has no line in the overview")
  long_overview: >-
    filter([overview_path], doc(#).lines > params.overview_lines)
    | map(# + " is over " + string(params.overview_lines) + " lines: shorten it")
  long_specs: >-
    filter(specs, doc(#).lines > params.spec_lines)
    | map(# + " is over " + string(params.spec_lines) + " lines: split the phase")

  # Before the first approval, what the agent changed ahead of choosing this flow counts too.
  own: [{ if: params.first, value: authorship() }, value: authorship("draft")]
  early_work: outside(own.files, ".flowgate/**")
  early_edits: outside(own.named, ".flowgate/**")
  early_unsure: without(early_work, early_edits)
