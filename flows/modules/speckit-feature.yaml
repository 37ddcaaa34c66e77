version: 1
name: speckit-feature
description: Where spec-kit keeps the selected feature and its templates.
exports: [found, folder, how_to_select, template]

params:
  name: { default: "", description: "A feature's name or folder; by default the one that spec-kit points at." }

let:
  selected:
    - { if: params.name != "" and exists("specs/" + params.name), value: '"specs/" + params.name' }
    - { if: params.name != "", value: params.name }
    - { if: env("SPECIFY_FEATURE_DIRECTORY") != "", value: env("SPECIFY_FEATURE_DIRECTORY") }
    - value: string(data(".specify/feature.json").feature_directory ?? "")
  folder: project_path(selected)
  found: folder != "" and exists(folder)
  how_to_select:
    all:
      - - { if: selected == "", text: No feature is selected. }
        - text: "{{ selected }} is not a folder of this project."
      - >-
        Ask the person which one is meant; do not guess from the branch or from dates. Then write
        `{"feature_directory": "specs/NAME"}` to .specify/feature.json, unless `feature=` or SPECIFY_FEATURE_DIRECTORY
        gave the wrong name: then the person aborts and starts again.

  # The sentence that points at the present stage's template, if there is one.
  template: [{ if: template_path != nil, text: "Follow {{ template_path }}." }]
  template_path: 'find(templates, # endsWith "/tdd-" + template_names[run.state] + ".md")'
  template_names: >-
    {setup: "stack-profile", plan: "test-list-template", run: "loop-playbook", verify: "test-quality-rubric"}
  templates: concat(files(".specify/templates/overrides/tdd-*.md"), from_add_ons, files(".specify/templates/tdd-*.md"))

  # Presets come before extensions. Within each, the order is by priority, by name, and templates/ first.
  from_add_ons: >-
    filter(add_ons, .enabled) | sortBy(string(.kind * 1000000 + .priority) + .name + " " + .place) | map(.path)
  add_ons: >-
    map(files(".specify/{presets,extensions}/*/templates/tdd-*.md", ".specify/{presets,extensions}/*/tdd-*.md"),
      let part = split(#, "/");
      let registry = ".specify/" + part[1] + "/.registry";
      let entry = (data(registry)[part[1]] ?? {})[part[2]];
      {
        path: #,
        name: part[2],
        kind: part[1] == "presets" ? 1 : 2,
        place: len(part) == 5 ? "1" : "2",
        priority: string(entry?.priority) matches "^[1-9][0-9]{0,5}$" ? int(entry.priority) : 10,
        enabled: entry == nil ? part[1] == "extensions" or not exists(registry) : (entry.enabled ?? true) == true
      })
