package schemas_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/flowgate/flowgate/internal/clitest"
	"github.com/flowgate/flowgate/schemas"
)

func TestMain(m *testing.M) { clitest.Main(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func document(name string) map[string]any {
	data, _ := schemas.Read(name)
	return must(jsonschema.UnmarshalJSON(bytes.NewReader(data))).(map[string]any)
}

func compile(t *testing.T, name string) *jsonschema.Schema {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(name, document(name)); err != nil {
		t.Fatal(err)
	}
	return must(compiler.Compile(name))
}

func check(schema *jsonschema.Schema, source []byte) error {
	var value any
	if err := yaml.Unmarshal(source, &value); err != nil {
		return err
	}
	return schema.Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(must(json.Marshal(value))))))
}

// flowgate runs the binary in a project, and returns what it prints whatever its exit code.
func flowgate(t *testing.T, project string, args ...string) []byte {
	t.Helper()
	command := exec.Command(clitest.Binary(), args...)
	command.Dir, command.Env = project, clitest.Env(t.TempDir())
	output, err := command.Output()
	if command.ProcessState == nil || command.ProcessState.ExitCode() > 1 {
		t.Fatalf("flowgate %v: %v", args, err)
	}
	return output
}

func projectWith(t *testing.T, path, content string) string {
	t.Helper()
	root := t.TempDir()
	path = filepath.Join(root, path)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestEveryPropertyIsDescribed(t *testing.T) {
	var walk func(path string, node any)
	walk = func(path string, node any) {
		switch node := node.(type) {
		case []any:
			for _, item := range node {
				walk(path, item)
			}
		case map[string]any:
			for key, child := range node {
				if key != "if" || strings.HasSuffix(path, "/properties") {
					walk(path+"/"+key, child)
				}
			}
			if strings.HasSuffix(filepath.Dir(path), "properties") && node["description"] == nil {
				t.Errorf("%s has no description", path)
			}
		}
	}
	for _, name := range schemas.Names() {
		compile(t, name)
		walk(name, document(name))
	}
}

func TestSchemasAcceptTheFilesThatWeShip(t *testing.T) {
	compiled := map[string]*jsonschema.Schema{"flow": compile(t, "flow"), "module": compile(t, "module"), "config": compile(t, "config"), "scenario": compile(t, "scenario"), "rules": compile(t, "rules")}
	met := map[string]bool{}
	for _, folder := range []string{"../flows", "../examples", "../engine/flow/testdata"} {
		err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			slashed := filepath.ToSlash(path)
			if err != nil || filepath.Ext(path) != ".yaml" || folder == "../examples" && !strings.Contains(slashed, "/.flowgate/") ||
				strings.Contains(slashed, "/corners/") { // Those are templates.
				return err
			}
			kind := "flow"
			switch {
			case strings.Contains(slashed, "/scenarios/"):
				kind = "scenario"
			case strings.Contains(slashed, "/modules/"):
				kind = "module"
			case strings.Contains(slashed, "/rules/"), filepath.Base(path) == "rules.yaml":
				kind = "rules"
			case filepath.Base(path) == "config.yaml":
				kind = "config"
			}
			met[kind] = true
			if err := check(compiled[kind], must(os.ReadFile(path))); err != nil {
				t.Errorf("%s: %v", path, err)
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(met) != len(compiled) {
		t.Errorf("met only %v", met)
	}
}

// words lists the keys or the values that a schema allows at a path of keys, in
// which "*" is any key or item.
func words(root, node map[string]any, path []string) []string {
	var found []string
	descend := func(child any, rest []string) {
		if child, ok := child.(map[string]any); ok {
			found = append(found, words(root, child, rest)...)
		}
	}
	if ref, ok := node["$ref"].(string); ok {
		descend(root["definitions"].(map[string]any)[filepath.Base(ref)], path)
	}
	for _, combinator := range []string{"anyOf", "allOf"} {
		branches, _ := node[combinator].([]any)
		for _, branch := range branches {
			descend(branch, path)
		}
	}
	properties, _ := node["properties"].(map[string]any)
	switch {
	case len(path) == 0:
		found = slices.AppendSeq(found, maps.Keys(properties))
		values, _ := node["enum"].([]any)
		for _, value := range values {
			if word, ok := value.(string); ok {
				found = append(found, word)
			}
		}
	case path[0] == "*":
		descend(node["items"], path[1:])
		descend(node["additionalProperties"], path[1:])
	default:
		descend(properties[path[0]], path[1:])
	}
	return slices.DeleteFunc(found, func(word string) bool { return strings.HasSuffix(word, "+") })
}

// TestSchemasAndReadersKnowTheSameWords puts a wrong word in each place that has
// a fixed set. The schema must refuse it, and allow just what validate offers.
func TestSchemasAndReadersKnowTheSameWords(t *testing.T) {
	const wrong = "zzzzzzzzzzzzzzzzzzzzzzzzzzzzzz"
	inFlow := func(s string) string { return "{ initial: a, states: { a: {} }, " + s + " }" }
	inState := func(s string) string { return "{ initial: a, states: { a: { " + s + " } } }" }
	inStep := func(s string) string { return "{ flow: checklist, steps: [{ " + s + " }] }" }
	files := map[string]string{"flow": "flows/f.yaml", "module": "modules/m.yaml", "rules": "rules.yaml", "config": "config.yaml", "scenario": "scenarios/s.yaml"}
	for _, test := range []struct{ schema, path, source string }{
		{"flow", "", inFlow("?: 1")},
		{"flow", "params *", inFlow("params: { p: { ?: 1 } }")},
		{"flow", "vars * type", inFlow("vars: { p: { type: ? } }")},
		{"flow", "guards *", inFlow("guards: { g: { expr: true, ?: 1 } }")},
		{"flow", "events *", inFlow("events: { e: { ?: 1 } }")},
		{"flow", "events * by", inFlow("events: { e: { by: ? } }")},
		{"flow", "invariants *", inFlow("invariants: [{ ?: 1 }]")},
		{"flow", "states *", inState("?: 1")},
		{"flow", "states * stop", inState("stop: ?")},
		{"flow", "states * final", inState("final: ?")},
		{"flow", "states * deny", inState("deny: { ?: 1 }")},
		{"flow", "states * on *", inState("on: { e: { ?: 1 } }")},
		{"flow", "states * enter *", inState("enter: [?: 1]")},
		{"flow", "states * enter * write", inState("enter: [write: { path: a, text: b, ?: 1 }]")},
		{"flow", "states * enter * mark", inState("enter: [mark: { path: a, as: b, ?: 1 }]")},
		{"flow", "use *", inFlow("use: { m: { ?: 1 } }")},
		{"flow", "let * *", inFlow("let: { v: [{ text: a, ?: 1 }] }")},
		{"module", "", "{ let: { a: 1 }, exports: [a], ?: 1 }"},
		{"rules", "", "?: 1"},
		{"rules", "rules *", "rules: { r: { ?: 1 } }"},
		{"rules", "rules * mode", "rules: { r: { require: true, mode: ? } }"},
		{"rules", "rules * confirm", "rules: { r: { confirm: { ?: 1 } } }"},
		{"config", "mode", "mode: ?"},
		{"config", "", "?: 1"},
		{"config", "commands *", "commands: { c: { run: a, ?: 1 } }"},
		{"scenario", "", "{ flow: checklist, steps: [], ?: 1 }"},
		{"scenario", "config", "{ flow: checklist, steps: [], config: { ?: 1 } }"},
		{"scenario", "steps * expect", inStep("expect: { ?: 1 }")},
		{"scenario", "steps * expect status", inStep("expect: { status: ? }")},
		{"scenario", "steps * event", inStep("event: { name: e, ?: 1 }")},
		{"scenario", "steps * commit", inStep("commit: { subject: s, ?: 1 }")},
		{"scenario", "steps * commands *", inStep("commands: { c: { ?: 1 } }")},
		{"scenario", "steps * tests status", inStep("tests: { status: ? }")},
		{"scenario", "steps *", inStep("?: 1")},
	} {
		source := strings.ReplaceAll(test.source, "?", wrong)
		if check(compile(t, test.schema), []byte(source)) == nil {
			t.Errorf("the schema accepts %s", test.source)
		}
		var found []struct{ Message, Hint string }
		output := flowgate(t, projectWith(t, ".flowgate/"+files[test.schema], source), "validate", "--format", "json")
		if err := json.Unmarshal(output, &found); err != nil {
			t.Fatal(err)
		}
		var offered []string
		for _, d := range found {
			if list, ok := strings.CutPrefix(d.Hint, "choose from: "); ok && strings.Contains(d.Message, wrong) {
				offered = strings.Split(list, ", ")
			}
		}
		root := document(test.schema)
		allowed := slices.Compact(slices.Sorted(slices.Values(words(root, root, strings.Fields(test.path)))))
		if diff := cmp.Diff(offered, allowed); diff != "" || len(offered) == 0 {
			t.Errorf("%s at %q (-validate +schema):\n%s", test.schema, test.path, diff)
		}
	}
}

func TestFlowSchemaKnowsExtendsAndEvents(t *testing.T) {
	schema := compile(t, "flow")
	for source, valid := range map[string]bool{
		"extends: a\nstates: { old: null, work: { deny: { shell+: [rm] }, on: { hook.stop+: done, go: { require+: x } } } }": true,
		"extends: a\non: { hook.stpo: done }": false,
		"extends: a\ninvariants: null":        false,
		"states: { a: {} }":                   false,
	} {
		if err := check(schema, []byte(source)); valid != (err == nil) {
			t.Errorf("%s: got %v", source, err)
		}
	}
}

func TestStatusFitsItsSchema(t *testing.T) {
	schema, project := compile(t, "status"), projectWith(t, "TODO.md", "- [ ] one\n")
	for _, command := range [][]string{{"list"}, {"start", "checklist"}, {"pause"}, {"abort"}} {
		flowgate(t, project, command...)
		status := flowgate(t, project, "status", "--json")
		if err := check(schema, status); err != nil {
			t.Errorf("after %v: %v", command, err)
		}
		root := document("status")
		for key := range must(jsonschema.UnmarshalJSON(bytes.NewReader(status))).(map[string]any) {
			if !slices.Contains(words(root, root, nil), key) {
				t.Errorf("the schema lacks %q", key)
			}
		}
	}
}

func TestVerdictSchemaMeansWhatItSays(t *testing.T) {
	for review, want := range map[string]string{
		`{"status": "pass", "criteria": [{"text": "a", "status": "met"}], "findings": [{"severity": "nit", "text": "b"}]}`: "pass",
		`{"status": "pass", "criteria": [{"text": "a", "status": "unverified"}]}`:                                          "partial",
		`{"status": "pass", "unmet_criteria": ["a"], "findings": ["major: b"]}`:                                            "partial",
		`{"status": "pass", "findings": [{"severity": "blocker", "text": "b", "file": "c.go:1"}]}`:                         "fail",
	} {
		if err := check(compile(t, "verdict"), []byte(review)); err != nil {
			t.Error(err)
		}
		got := flowgate(t, projectWith(t, "review.json", review), "eval", `verdict("review.json").status`)
		if string(got) != `"`+want+"\"\n" {
			t.Errorf("%s gave %s, want %s", review, got, want)
		}
	}
}
