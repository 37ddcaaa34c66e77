package flow_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/flowgate/flowgate/engine/flow"
)

func everything(t testing.TB) flow.Loader {
	return project(t, map[string]string{
		"everything.yaml":       fixture(t, "everything.yaml"),
		"builtin/ship.yaml":     fixture(t, "ship.yaml"),
		".flowgate/config.yaml": "default: ship\ncommands: { lint: [a, { run: b, dir: web, timeout: 2m, cache: true, junit: r.xml, when: [web/**, lib/**] }] }\ntest_files+: checks/**\nparams: { other: { x: [1.5, { a: true }] } }\n",
	})
}

func TestPinKeepsEverything(t *testing.T) {
	loaded := load(t, everything(t), "everything")
	pin := loaded.Encode()
	decoded, err := flow.DecodeProgram(pin, loaded.Library)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(outline(loaded), outline(decoded), cmpopts.IgnoreUnexported(flow.Flow{}), cmp.AllowUnexported(flow.Named{})); diff != "" {
		t.Errorf("(-loaded +decoded):\n%s", diff)
	}
	if !bytes.Equal(decoded.Encode(), pin) {
		t.Error("encoding a decoded program gave other bytes")
	}
	f, config := decoded.Flow("everything"), decoded.Config
	if !f.Events["go"].Assent || !f.Events["pick"].MainOnly || !f.State("wait").Quiet || !f.State("work").Transitions("pick")[1].Forward {
		t.Error("assent, by: main, quiet or forward was lost")
	}
	if f.State("inner").Each.Text != "vars.ids" || f.State("work").Transitions("pick")[1].Label != "all is tidy" {
		t.Error("each or label was lost")
	}
	if ids := f.Vars[2]; ids.Type != flow.Set || !cmp.Equal(ids.Default.Data, []any{"a", "b"}) {
		t.Errorf("the set is %+v", ids)
	}
	if config.Commands["lint"][1].When != "web/**\nlib/**" || !slices.Contains(config.TestFiles, "checks/**") || !slices.Contains(config.TestFiles, "**/*_test.*") {
		t.Errorf("when or test_files was lost: %+v", config)
	}
	if allow := decoded.Flow("everything").Allow; allow.Tools == nil || allow.Write != nil {
		t.Errorf("allow = %#v, want empty tools and no write", allow)
	}
}

func TestPinRefusesDamage(t *testing.T) {
	pin := load(t, everything(t), "everything").Encode()
	for i := range pin {
		flipped := bytes.Clone(pin)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, pin[:i]} {
			if _, err := flow.DecodeProgram(damaged, nil); err == nil {
				t.Fatalf("damage at byte %d went unnoticed", i)
			}
		}
	}
	pin[bytes.IndexByte(pin, '\n')+1]++
	if _, err := flow.DecodeProgram(pin, nil); err == nil || !strings.Contains(err.Error(), "newer flowgate") {
		t.Errorf("a newer version gave %v", err)
	}
}
