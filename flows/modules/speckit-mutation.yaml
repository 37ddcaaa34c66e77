version: 1
name: speckit-mutation
description: flowgate runs the profile's mutation commands on the feature's source, and reads their counts itself.
exports: [gaps, take]

params:
  quick: { default: false, description: Whether no mutants are to be tried. }
  reviewed: { default: true, description: Whether there is a verifier to try some by hand. }
  profile: { type: string, description: The profile's path. }
  stacks: { default: [], description: The names of the stacks that the feature uses. }
  log: { type: string, description: "The cycle log, which names the source of each cycle." }
  support: { default: [], description: Globs for files that count as tests besides the profile's. }
  code:
    default: ["**/*.{py,js,jsx,mjs,cjs,ts,tsx,mts,vue,svelte,go,rs,java,kt,scala,cs,rb,php,ex,swift,dart,c,cc,cpp,sh}"]
    description: Globs for the files that can be mutated.
vars:
  gaps: { type: list, default: [] } # why the tests are not shown to be strong

actions:
  take:
    - set: { gaps: "{{ concat(skipped, no_source, survivors, unfinished) }}" }
    - note: "{{ join(concat(vars.gaps, uncounted), '; ') }}"

let:
  logged: 'flatten(map(grep("^- source: (.+)", params.log), split(.groups[0], ", ")))'
  source: concat(logged, branch_changed()) | uniq() | within(params.code) | outside(params.support) | filter(exists(#))
  runs: speckit_mutations(params.profile, params.stacks, source)
  due: [{ if: params.quick, value: "[]" }, value: runs]
  results: >-
    filter(due, .line != "") | map(
      let result = tests_with(.line, .cwd);
      {line: "`" + .line + "`", status: result.status, mutants: mutants(result.tail)})

  skipped:
    - if: params.quick and (params.reviewed or len(runs) > 0)
      value: '["No mutants were tried (quick), so the strength of the tests is unmeasured"]'
    - value: "[]"
  no_source: map(filter(due, .line == ""), "No source of this feature was found to mutate in " + .stack)
  survivors: >-
    filter(results, .mutants.survived > 0) | map("Mutants that survived " + .line + ": " + string(.mutants.survived))
  unfinished: >-
    filter(results, .mutants.survived == 0 and .status != "passed") | map(.line + " did not succeed: " + .status)
  uncounted: >-
    filter(results, .status == "passed" and .mutants.killed + .mutants.survived == 0)
    | map(.line + " succeeded, but no mutant was counted in its output")
