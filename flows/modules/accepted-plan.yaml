version: 1
name: accepted-plan
description: A plan that the person accepts in the host's plan mode becomes a phase, whose spec is the text that they saw.
exports: [fits, adopt]

params:
  dir: { default: .plan, description: The plan's folder. }
  left: { default: [], description: The ids of the unfinished phases. }

guards:
  # The acceptance must not reach phases that were not part of it.
  fits: >-
    trim(event.text) != "" and len(params.left) == 0 and not exists(folder + "/*")
    and (not overview.exists or overview.total > 0 and len(overview.problems) == 0)

actions:
  adopt:
    - write: { path: "{{ folder }}/spec.md", text: "{{ trim(event.text) }}\n" }
    - write: { path: "{{ folder }}/checklist.md", text: "{{ steps }}\n" }
    - say:
        - if: len(boxes) == 0
          text: The accepted plan is the spec of this phase. First add its steps to the checklist, one line each.
    - write: { path: "{{ overview_path }}", text: "{{ new_overview }}" }

let:
  overview_path: params.dir + "/overview.md"
  overview: phases(overview_path)
  id: { text: "phase{{ overview.total + 1 }}_accepted" }
  folder: params.dir + "/phases/" + id
  title: 'first(doc(folder + "/spec.md").headings) ?: "The accepted plan"'

  boxes: checklist(folder + "/spec.md").open
  steps:
    - { if: len(boxes) > 0, value: 'join(map(boxes, "- [ ] " + .text), "\n")' }
    - text: "- [ ] All that spec.md asks for is done"

  entry: { text: "- [ ] {{ id }}: {{ title }} → pending" }
  old_lines: split(doc(overview_path).text, "\n")
  last_line: overview.items[-1].line
  new_overview:
    - if: overview.exists
      value: 'join(concat(old_lines[:last_line], [entry], old_lines[last_line:]), "\n")'
    - text: "# {{ title }}\ncurrent_phase: {{ id }}\n## Phases\n{{ entry }}\n## Blockers\n## Last Decision\n## Last Error\n"
