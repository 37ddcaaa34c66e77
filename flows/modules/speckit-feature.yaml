version: 1
name: speckit-feature
description: Where spec-kit keeps the selected feature and its templates, and how the features beside it stand.
exports: [found, folder, how_to_select, template, sweep]

params:
  name: { default: "", description: "A feature's name or folder; by default the one that spec-kit points at." }

actions:
  sweep: [say: "{{ standing }}", note: "Only a sweep of {{ tree }}/, which ran no test"]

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
  template: [{ if: template_path != "", text: "Follow {{ template_path }}." }]
  template_path: speckit_template("tdd-" + template_names[run.state])
  template_names: >-
    {setup: "stack-profile", plan: "test-list-template", run: "loop-playbook", verify: "test-quality-rubric"}

  # The sweep. spec-kit keeps no index, so the features are the folders beside the selected one.
  tree: [{ if: found, value: 'project_path(folder + "/..")' }, text: specs]
  features: >-
    files(tree + "/*/spec.md", tree + "/*/tdd/test-list.md")
    | map(trimSuffix(trimSuffix(#, "/spec.md"), "/tdd/test-list.md")) | uniq()
  lines: >-
    map(features,
      let list = behaviors(# + "/tdd/test-list.md");
      let states = map(list.items, .state);
      let counts = map(uniq(states), let state = #; string(count(states, # == state)) + " " + state);
      let verdict = string(doc(# + "/tdd/verification.md").frontmatter.verdict ?? "none");
      let rows = join(concat(counts, list.problems), ", ");
      "- " + # + ": " + (list.exists ? rows + "; verdict " + verdict : "no test list"))
  standing:
    - { if: len(features) == 0, text: "{{ tree }}/ has no feature." }
    - text: "Tell the person how the features in {{ tree }}/ stand, by their files:\n{{ join(lines, '\\n') }}"
