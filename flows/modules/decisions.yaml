version: 1
name: decisions
description: A new decision record has a number of its own, and says what was weighed, what was chosen and at what cost.
exports: [format, added, in_order, note_faults]

params:
  folder: { type: string, description: "Where the records are. A 0000-template.md there gives their sections." }
vars:
  earlier: { type: list, default: "{{ records }}" }

guards:
  in_order: { expr: len(faults) == 0, message: "{{ join(take(faults, 5), '; ') }}." }

actions:
  note_faults: [note: [{ if: not in_order, text: "Decision record: {{ list_of(faults, 3) }}" }]]

let:
  folder: params.folder
  template: folder + "/0000-template.md"
  records: outside(files(folder + "/*.md"), template, folder + "/README.md")
  added: without(records, vars.earlier)
  format:
    all:
      - "{{ folder }}/NNNN-slug.md,"
      - - { if: exists(template), text: in the shape of 0000-template.md there. }
        - text: with the `##` sections Context, Options, Decision and Consequences (the cost accepted).

  sections:
    - { if: exists(template), value: 'map(grep(`^## +(.*\S)`, template), .groups[0])' }
    - value: '["Context", "Options", "Decision", "Consequences"]'
  faults: concat(misnamed, renumbered, unfilled)
  misnamed: >-
    filter(added, not (# matches `/\d{4}-[^/]+$`)) | map(# + " must be named NNNN-slug.md")
  renumbered: >-
    filter(added, let start = folder + split(trimPrefix(#, folder), "-")[0] + "-";
      count(records, # startsWith start) > 1)
    | map(# + " needs a number that no other record has")
  unfilled: >-
    flatten(map(added, let file = #; let record = doc(file);
      filter(sections, let name = lower(#); none(record.headings, lower(#) contains name and record.sections[#] != ""))
      | map(file + " has nothing under ## " + #)))
