package flows_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/google/go-cmp/cmp"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/flows"
	"github.com/flowgate/flowgate/internal/testsize"
)

// released gives the text of each frozen built-in, by its path.
func released(t *testing.T) map[string]string {
	t.Helper()
	files, err := fs.Glob(flows.Builtin(), "released/*/*")
	if err != nil || len(files) == 0 {
		t.Fatalf("no frozen built-ins: %v", err)
	}
	texts := map[string]string{}
	for _, file := range files {
		data, err := fs.ReadFile(flows.Builtin(), file)
		if err != nil {
			t.Fatal(err)
		}
		texts[file] = string(data)
	}
	return texts
}

func nameOf(file string) string { return strings.TrimSuffix(path.Base(file), ".yaml") }

func projectWithFlow(t *testing.T, name, text string) flow.Loader {
	t.Helper()
	loader := loaderAt(t.TempDir())
	folder := filepath.Join(loader.Root, ".flowgate", "flows")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, name+".yaml"), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return loader
}

// Stored runs know their built-ins by checksum, so not even a comment may change.
func TestReleasedTextsNeverChange(t *testing.T) {
	want := map[string]string{
		"released/1/checklist.yaml":     "15b04d759373c09c",
		"released/1/diagnose.yaml":      "e866a306ba160b9f",
		"released/1/direct.yaml":        "a7fe8cd0fe5b496f",
		"released/1/full.yaml":          "60ee39f6a8254771",
		"released/1/guardrails.yaml":    "175cb909071fda06",
		"released/1/light.yaml":         "479d43212e1660bb",
		"released/1/pdca.yaml":          "8d3070df4aa9cba1",
		"released/1/plan.yaml":          "7c880a257d3fc193",
		"released/1/roadmap.yaml":       "15c0bbb675f78d3e",
		"released/1/se-folder.yaml":     "902412052c2cdb74",
		"released/1/se-phase.yaml":      "356db17182e0f98e",
		"released/1/speckit-cycle.yaml": "5a38aa87a41517af",
		"released/1/speckit.yaml":       "13ab97b3b59017a2",
		"released/1/tdd.yaml":           "e71a06b4147ba20c",
		"released/1/triage.yaml":        "1762423af5a92e98",
	}
	got := map[string]string{}
	for file, text := range released(t) {
		got[file] = fmt.Sprintf("%.8x", sha256.Sum256([]byte(text)))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestReleasedCopiesAndOverlaysFitAmongTheBuiltIns(t *testing.T) {
	t.Parallel()
	for file, text := range released(t) {
		name := nameOf(file)
		for kind, content := range map[string]string{"copy": text, "overlay": "extends: " + name + "\ndescription: Ours.\n"} {
			t.Run(kind+" of "+name, func(t *testing.T) {
				t.Parallel()
				loader := projectWithFlow(t, name, content)
				// To load all that nest it as well is most of the cost.
				for _, other := range testsize.Pick([]string{name}, loader.Names()) {
					// A flow that never looks for the project's file loads as it does with none.
					program, err := loadBuiltIn(other)
					if err != nil || loader.Edited(program) {
						program, err = loader.Load(other)
					} else if other == name {
						t.Errorf("%s seems not to depend on its own file", name)
					}
					if err != nil {
						t.Errorf("%s: %v", other, err)
					} else if notes := program.Flow(other).Notes; kind == "overlay" && len(notes) > 0 {
						t.Errorf("%s fell back for no reason: %s", other, notes)
					}
				}
			})
		}
	}
}

// declared is what a released built-in declares, inherited names included.
type declared struct {
	Extends                                   string
	Params, Vars, Let, Guards, Events, States map[string]any
}

func declaredIn(t *testing.T, texts map[string]string, file string) (all []declared) {
	t.Helper()
	for text := texts[file]; text != ""; {
		var d declared
		if err := yaml.Unmarshal([]byte(text), &d); err != nil {
			t.Fatal(err)
		}
		all, text = append(all, d), texts[path.Join(path.Dir(file), d.Extends+".yaml")]
	}
	return all
}

// uses gives, for each name of a released built-in, a part of a flow that reads
// it and one that overrides it, without changing what it means.
func uses(chain []declared) map[string]map[string]any {
	type part = map[string]any
	parts := map[string]part{}
	for _, d := range slices.Backward(chain) {
		for prefix, names := range map[string]part{"params.": d.Params, "vars.": d.Vars} {
			for name := range names {
				parts["read "+prefix+name] = part{"let": part{"probe": prefix + name}}
				parts["override "+prefix+name] = part{strings.TrimSuffix(prefix, "."): part{name: part{"description": "Ours."}}}
			}
		}
		for name, expression := range d.Let {
			parts["read "+name] = part{"let": part{"probe": name}}
			parts["override "+name] = part{"let": part{name: expression}}
		}
		for name := range d.Guards {
			parts["read "+name] = part{"guards": part{"probe": name}}
			parts["override "+name] = part{"guards": part{name: part{"message": "Ours."}}}
		}
		for name := range d.Events {
			parts["override events."+name] = part{"events": part{name: part{"description": "Ours."}}}
		}
		for name, state := range d.States {
			parts["read states."+name] = part{"let": part{"probe": fmt.Sprintf("changed(%q)", name)}}
			parts["override states."+name] = part{"states": part{name: part{"instructions": "Ours."}}}
			if state == nil {
				delete(parts, "read states."+name)
				delete(parts, "override states."+name)
			}
		}
	}
	return parts
}

// together merges the overrides among some uses into one part.
func together(parts map[string]map[string]any) map[string]any {
	merged := map[string]any{}
	for use, part := range parts {
		for section, names := range part {
			if !strings.HasPrefix(use, "override") {
				continue
			}
			if merged[section] == nil {
				merged[section] = map[string]any{}
			}
			maps.Copy(merged[section].(map[string]any), names.(map[string]any))
		}
	}
	return merged
}

// oneInThirty thins out the uses for the quick suite, since each costs a load or several.
func oneInThirty(parts map[string]map[string]any) map[string]map[string]any {
	some := map[string]map[string]any{}
	for uses := range slices.Chunk(slices.Sorted(maps.Keys(parts)), 30) {
		some[uses[0]] = parts[uses[0]]
	}
	return some
}

func TestReleasedNamesCanStillBeReadAndOverridden(t *testing.T) {
	t.Parallel()
	texts := released(t)
	for file := range texts {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			// An inherited name is tried alone in the flow that declares it.
			chain := declaredIn(t, texts, file)
			parts := uses(chain[:1])
			if !testsize.Full() {
				parts = oneInThirty(parts)
			}
			parts["override all"] = together(uses(chain))
			for use, part := range parts {
				part["extends"] = nameOf(file)
				text, err := yaml.MarshalWithOptions(part, yaml.JSON())
				if err != nil {
					t.Fatal(err)
				}
				if _, err := projectWithFlow(t, "ours", string(text)).Load("ours"); err != nil {
					t.Errorf("%s: %v", use, err)
				}
			}
		})
	}
}
