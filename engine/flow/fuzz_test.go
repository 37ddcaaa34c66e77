package flow_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/flowgate/flowgate/engine/flow"
)

func addSeeds(f *testing.F, wanted func(name string) bool) {
	for _, archive := range brokenCases(f) {
		for _, file := range archive.Files {
			if wanted(file.Name) {
				f.Add(string(file.Data))
			}
		}
	}
}

// FuzzFlow holds that any text is either refused at a place in it, or loads and
// is the same after being pinned and after being shown.
func FuzzFlow(f *testing.F) {
	ship := fixture(f, "ship.yaml")
	f.Add(ship)
	f.Add(fixture(f, "everything.yaml"))
	f.Add(fixture(f, "modular.yaml"))
	counter, words := fixture(f, "modules/counter.yaml"), fixture(f, "modules/words.yaml")
	f.Add("extends: ship\nstates: { work: { deny: { shell+: rm }, instructions: null } }")
	addSeeds(f, func(name string) bool { return name == "main.yaml" })
	root := f.TempDir()
	loaderOf := func(source string) flow.Loader {
		return flow.Loader{Library: library(), Root: root, Builtin: fstest.MapFS{
			"main.yaml": {Data: []byte(source)}, "ship.yaml": {Data: []byte(ship)},
			"modules/counter.yaml": {Data: []byte(counter)}, "modules/words.yaml": {Data: []byte(words)},
		}}
	}
	f.Fuzz(func(t *testing.T, source string) {
		loader := loaderOf(source)
		_, found := validate(t, loader, "main")
		for _, d := range found {
			if d.Line < 1 || d.Col < 1 || strings.Contains(d.Message, "%!") && !strings.Contains(source, "%!") {
				t.Errorf("malformed diagnostic %q", d.Error())
			}
		}
		program, err := loader.Load("main")
		if err != nil {
			return
		}
		decoded, err := flow.DecodeProgram(program.Encode(), loader.Library)
		if err != nil {
			t.Fatal(err)
		}
		shown, err := loader.Show("main")
		if err != nil {
			t.Fatal(err)
		}
		reread, err := loaderOf(shown).Load("main")
		if err != nil {
			t.Fatalf("%v\nin:\n%s", err, shown)
		}
		for _, other := range []*flow.Program{decoded, reread} {
			if diff := cmp.Diff(outline(program), outline(other), ignorePlaces()); diff != "" {
				t.Errorf("%s\nshown:\n%s", diff, shown)
			}
		}
	})
}

// FuzzModule holds that a module, alone or over another, is refused or can be pinned.
func FuzzModule(f *testing.F) {
	f.Add(fixture(f, "modules/counter.yaml"))
	f.Add("extends: counter\nexports: [n]\nvars: { n: 0 }\nguards: { full: super or n > 0 }\nactions: { bump+: [set: { n: 1 }] }")
	addSeeds(f, func(name string) bool { return strings.Contains(name, "modules/") })
	loader := modular(f, map[string]string{})
	f.Fuzz(func(t *testing.T, source string) {
		write(t, filepath.Join(loader.Root, ".flowgate/modules/counter.yaml"), source)
		validate(t, loader)
		program, err := loader.Load("modular")
		if err != nil {
			return
		}
		decoded, err := flow.DecodeProgram(program.Encode(), loader.Library)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(outline(program), outline(decoded), ignorePlaces()); diff != "" {
			t.Error(diff)
		}
	})
}

// FuzzConfig holds that validate finds whatever keeps a config from loading.
func FuzzConfig(f *testing.F) {
	addSeeds(f, func(name string) bool { return strings.Contains(name, "config") })
	loader := project(f, map[string]string{"main.yaml": "params: { tries: 3 }\n" + idle})
	f.Fuzz(func(t *testing.T, source string) {
		write(t, filepath.Join(loader.Root, ".flowgate/config.yaml"), source)
		_, found := validate(t, loader)
		if _, err := loader.Load("main"); err != nil && len(found) == 0 {
			t.Errorf("validate misses: %v", err)
		}
	})
}

// FuzzPin holds that not even damage with a right checksum makes reading panic.
func FuzzPin(f *testing.F) {
	pin := load(f, everything(f), "everything").Encode()
	header := pin[:bytes.IndexByte(pin, '\n')+2]
	f.Add(pin[len(header)+crc32.Size:])
	f.Fuzz(func(_ *testing.T, body []byte) {
		signed := append(binary.BigEndian.AppendUint32(bytes.Clone(header), crc32.ChecksumIEEE(body)), body...)
		if program, err := flow.DecodeProgram(signed, nil); err == nil {
			outline(program)
		}
	})
}
