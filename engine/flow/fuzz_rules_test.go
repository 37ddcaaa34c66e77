package flow_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowgate/flowgate/engine/flow"
)

const seedRules = `version: 1
include: [shared.yaml]
rules:
  pnpm: { deny: { shell: [npm], read: [.env] }, message: Use pnpm. }
  no-any: { when: "**/*.ts", deny: { add: [': any\b'] }, mode: warn }
  format: { on: hook.after_tool, when: "**/*.go", if: len(matched) > 0 }
  branch: { before: git commit, require: event.command != "", mode: off }
`

// checkRules holds that validate finds whatever keeps the rules from loading, and
// that rules which load are the same after being stored.
func checkRules(t *testing.T, loader flow.Loader) {
	t.Helper()
	_, found := validate(t, loader)
	rules, err := loader.Rules()
	if err != nil && len(found) == 0 {
		t.Errorf("validate misses: %v", err)
	}
	if err != nil || rules == nil {
		return
	}
	decoded, err := flow.DecodeProgram(rules.Encode(), loader.Library)
	if err != nil {
		t.Fatal(err)
	}
	decoded.Config.KeepRuns = rules.Config.KeepRuns // It is not stored.
	if diff := cmp.Diff(outline(rules), outline(decoded), ignorePlaces()); diff != "" {
		t.Error(diff)
	}
}

func TestRulesKeepTheirLinesHoweverTheseEnd(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		loader := project(t, nil)
		write(t, filepath.Join(loader.Root, flow.RulesFile), strings.Join([]string{"# Ours", "rules:", "  a: { mode: never, deny: { shell: [npm] } }", ""}, end))
		_, err := loader.Rules()
		wantError(t, err, "rules.yaml:3:14")
	}
}

func FuzzRules(f *testing.F) {
	f.Add(seedRules)
	f.Add("vars: { n: 0 }\nactions: { bump: [set: { n: 1 }] }")
	addSeeds(f, func(name string) bool { return strings.Contains(name, "rules") })
	loader := project(f, nil)
	write(f, filepath.Join(loader.Root, ".flowgate/shared.yaml"), "rules: { pnpm: { deny: { shell: [yarn] } } }")
	f.Fuzz(func(t *testing.T, source string) {
		write(t, filepath.Join(loader.Root, flow.RulesFile), source)
		checkRules(t, loader)
	})
}

// FuzzPack lays a pack's config and rules under a project's.
func FuzzPack(f *testing.F) {
	f.Add("[pack]", "commands: { test: make }\nmin_version: 0.1\ntest_files+: [a/**]", seedRules)
	f.Add("[pack, pack/, ../pack]", "packs: [.]\ndefault: main", "include: [rules.yaml]")
	loader := project(f, map[string]string{"main.yaml": idle})
	write(f, filepath.Join(loader.Root, "pack/shared.yaml"), "rules: {}")
	write(f, filepath.Join(loader.Root, flow.RulesFile), "rules: { pnpm: { deny: { shell+: [bun] } } }")
	f.Fuzz(func(t *testing.T, packs, config, rules string) {
		write(t, filepath.Join(loader.Root, ".flowgate/config.yaml"), "packs: "+packs)
		write(t, filepath.Join(loader.Root, "pack/config.yaml"), config)
		write(t, filepath.Join(loader.Root, "pack/rules.yaml"), rules)
		checkRules(t, loader)
	})
}
