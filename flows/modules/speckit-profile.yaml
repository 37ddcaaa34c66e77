version: 1
name: speckit-profile
description: What the stack profile says about how a project's tests are run.
exports: [path, settings, stacks, names, cwds, globs, outer_exemplars]

let:
  path: { text: .specify/memory/tdd-profile.md }
  settings: doc(path).frontmatter
  stacks: [{ if: type(settings.stacks) == "map", value: settings.stacks }, { value: "{}" }]
  # Only a stack that has a suite counts.
  names: filter(sort(keys(stacks)), type(stacks[#]) == "map" and type(stacks[#].suite) == "string")

  # The rest are maps by the stack's name.
  cwds: fromPairs(map(names, [#, project_path(string(stacks[#].cwd ?? "."))]))
  outer_exemplars: >-
    filter(names, type(stacks[#].exemplar) == "map")
    | map([#, string(stacks[#].exemplar.acceptance ?? "")]) | fromPairs()
  # A runner of its own keeps acceptance tests where test_glob may not look: e2e/a.spec.ts adds e2e/*.spec.ts.
  outer_globs: >-
    filter(names, stacks[#].acceptance != nil and (outer_exemplars[#] ?? "") contains "/")
    | map(
      let file = outer_exemplars[#];
      let ending = join(split(last(split(file, "/")), ".")[1:], ".");
      [#, file[:lastIndexOf(file, "/")] + "/*." + ending])
    | fromPairs()
  # A glob may start at the project's root or at the stack's cwd.
  globs: >-
    fromPairs(map(names,
      let cwd = cwds[#];
      let given = flatten([stacks[#].test_glob ?? [], outer_globs[#] ?? []]);
      [#, uniq(flatten(map(given, [#, project_path(cwd + "/" + #)])))]))
