package setup

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/flowgate/flowgate/cmd/internal/hosts"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/text"
)

const claudeFile = ".claude/settings.json"

// tree maps paths to contents. A path that ends in a slash is a folder.
type tree map[string]string

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func plant(t *testing.T, root string, files tree) string {
	t.Helper()
	for name, content := range files {
		folder, file := filepath.Split(name)
		check(t, os.MkdirAll(filepath.Join(root, folder), 0o755))
		if file != "" {
			check(t, os.WriteFile(filepath.Join(root, name), []byte(content), 0o644))
		}
	}
	return root
}

func read(t *testing.T, root string) tree {
	t.Helper()
	files := tree{}
	check(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			files[name+"/"] = ""
			return err
		}
		content, err := os.ReadFile(filepath.Join(root, name))
		files[name] = string(content)
		return err
	}))
	return files
}

func agentsSaying(prompt string) fs.FS {
	return fstest.MapFS{"verifier.md": {Data: []byte(
		"---\nname: verifier\ndescription: 'Reviews: all'\ntools: Read, Grep, Glob, Bash\nmodel: haiku\neffort: low\nmaxTurns: 9\n---\n" + prompt)}}
}

func planInit(root string, project Project, agents fs.FS) (*Plan, error) {
	p, err := NewPlan(root)
	if err == nil {
		err = p.AddProject(project)
	}
	for _, host := range hosts.All() {
		if err == nil {
			err = p.AddHost(host, agents)
		}
	}
	if err != nil {
		return nil, err
	}
	return p, p.Finish()
}

func install(t *testing.T, root string, project Project, prompt string) *Plan {
	t.Helper()
	p, err := planInit(root, project, agentsSaying(prompt))
	check(t, err)
	check(t, p.Apply())
	return p
}

func uninstall(t *testing.T, root string) *Plan {
	t.Helper()
	p, err := NewPlan(root)
	check(t, err)
	for _, host := range hosts.All() {
		check(t, p.RemoveHost(host))
	}
	check(t, p.RemoveProject(false))
	check(t, p.Finish())
	check(t, p.Apply())
	return p
}

func TestInitIsRepeatableAndUndoneByteForByte(t *testing.T) {
	const theirs = "{\n\t// ours\n\t\"hooks\": {\n\t\t\"Stop\": [\n\t\t\t{\"hooks\": [{\"command\": \"lint\"}]} // first\n\t\t]\n\t},\n\t\"z\": 1.10 /* last */\n}"
	utf16 := string(text.EncodeLike([]byte("\xff\xfe"), theirs))
	for name, files := range map[string]tree{
		"nothing":          {},
		"empty folders":    {".claude/": "", ".github/hooks/": "", ".flowgate/": ""},
		"empty file":       {claudeFile: "", ".cursor/hooks.json": " \n"},
		"empty object":     {claudeFile: "{}", ".gemini/settings.json": "{\n}\n", ".codex/hooks.json": "{ }\n"},
		"empty containers": {claudeFile: "{\n  \"hooks\": {\"Stop\": [ ]},\n  \"permissions\": {\n    \"allow\": [\n    ]\n  }\n}\n"},
		"only a comment":   {claudeFile: "// top\n{\n  // nothing yet\n}\n", ".gemini/settings.json": "{ /* no */ }"},
		"comments":         {claudeFile: theirs},
		"BOM and CRLF":     {claudeFile: "\ufeff" + strings.ReplaceAll(theirs, "\n", "\r\n")},
		"UTF-16":           {claudeFile: utf16},
		"Latin-1":          {claudeFile: "{\"name\": \"caf\xe9\"}"},
		"one line":         {claudeFile: `{"a":1,"permissions":{"allow":["Read"]}}`, ".gemini/settings.json": `{ "a": 1 }`},
		"trailing commas":  {claudeFile: "{\n    \"permissions\": {\"allow\": [\"Read\" , ],},\n    \"a\": 1, // why\n}\n"},
		"our permission":   {claudeFile: `{"permissions": {"allow": ["Bash(flowgate status:*)"]}}`},
		"own hook":         {claudeFile: `{"hooks": {"Stop": [{"hooks": [{"command": "flowgate hook claude"}]}]}}`},
		"own hook as ours": {".cursor/hooks.json": `{"hooks": {"stop": [{"command": "` + launcher + `flowgate hook cursor"}]}}`},
		"repeated key":     {claudeFile: `{"hooks": {}, "hooks": {"Stop": []}}`},
		"versions":         {".cursor/hooks.json": `{"version": 1}`, ".github/hooks/flowgate.json": `{"hooks": {}}`},
		"own agent":        {".claude/agents/verifier.md": "Mine.\n"},
		"own config":       {configFile: "version: 1\r\ndefault: tdd   # ours\r\n"},
		"config, bare":     {configFile: "# ours\nversion: 1"},
	} {
		t.Run(name, func(t *testing.T) {
			root := plant(t, t.TempDir(), files)
			before, project := read(t, root), Project{Flow: "checklist", Chosen: true, Schemas: map[string][]byte{"flow": []byte("{}\n")}}
			install(t, root, project, "Review.\n")
			for _, host := range hosts.All() {
				if got := len(host.Hooks(root)); got != len(host.Events) {
					t.Errorf("%s has %d hooks, want %d:\n%s", host.Name, got, len(host.Events), read(t, root)[host.File])
				}
			}
			if again := install(t, root, project, "Review.\n"); len(again.Changes) > 0 {
				t.Errorf("a second init changes %s", again.Changes[0].Path)
			}
			project.Flow = NoFlow
			install(t, root, project, "Review better.\n")

			clone := plant(t, t.TempDir(), read(t, root))
			uninstall(t, clone)
			if diff := cmp.Diff(before, read(t, clone)); diff != "" {
				t.Errorf("(-before +after):\n%s", diff)
			}
		})
	}
}

func TestNewEntriesAreLaidOutLikeTheirNeighbours(t *testing.T) {
	root := plant(t, t.TempDir(), tree{claudeFile: "{\r\n\t\"permissions\": {\r\n\t\t\"allow\": [\r\n\t\t\t\"Read\" // safe\r\n\t\t]\r\n\t}\r\n}\r\n"})
	install(t, root, Project{Flow: NoFlow}, "")
	got := read(t, root)[claudeFile]
	for _, want := range []string{
		"\t\t\t\"Read\", // safe\r\n\t\t\t\"Bash(flowgate fire:*)\",\r\n",
		"\t},\r\n\t\"hooks\": {\r\n\t\t\"SessionStart\": [\r\n\t\t\t{\r\n\t\t\t\t\"hooks\": [\r\n",
		"\t\t],\r\n\t\t\"Stop\": [\r\n\t\t\t{\r\n",
		"\t\t]\r\n\t}\r\n}\r\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestRemoveKeepsWhatThePersonAddedSince(t *testing.T) {
	root := t.TempDir()
	install(t, root, Project{Flow: NoFlow}, "Review.\n")
	files := read(t, root)
	settings := strings.Replace(files[claudeFile], "\"Stop\": [\n      {\n        \"hooks\": [\n", "\"Stop\": [\n      {\n        \"hooks\": [\n          {\"command\": \"lint && flowgate hook claude\"}, // mine\n", 1)
	plant(t, root, tree{claudeFile: settings, configFile: files[configFile] + "stop_limit: 5\n", ".codex/agents/verifier.toml": "mine"})
	if p := install(t, root, Project{Flow: "tdd"}, "Review.\n"); len(p.Changes) > 0 {
		t.Errorf("init changes %s", p.Changes[0].Path)
	}

	notes := uninstall(t, root).Notes
	want := tree{
		"./": "", ".claude/": "", ".codex/": "", ".codex/agents/": "", ".flowgate/": "",
		claudeFile: "{\n  \"hooks\": {\n    \"Stop\": [\n      {\n        \"hooks\": [\n          {\"command\": \"lint && flowgate hook claude\"} // mine\n        ]\n      }\n    ]\n  }\n}\n",
		configFile: files[configFile] + "stop_limit: 5\n", ".codex/agents/verifier.toml": "mine",
	}
	if diff := cmp.Diff(want, read(t, root)); diff != "" || len(notes) != 3 {
		t.Errorf("with the notes %q (-want +got):\n%s", notes, diff)
	}
}

func TestUnreadableFileStopsEveryChange(t *testing.T) {
	for want, files := range map[string]tree{
		".gemini/settings.json:3:3: invalid character":              {".gemini/settings.json": "{\n  \"a\": 1\n  \"b\": 2\n}"},
		".claude/settings.json:1:1: the file must be an object":     {claudeFile: "[]"},
		".claude/settings.json:2:10: hooks must be an object":       {claudeFile: "{\n\"hooks\": []}"},
		".claude/settings.json:1:20: hooks.Stop must be an array":   {claudeFile: `{"hooks": {"Stop": "x"}}`},
		".claude/settings.json: cannot read it":                     {claudeFile + "/": ""},
		".flowgate/config.yaml:1: cannot set its default flow":      {configFile: "{version: 1}\n"},
		".flowgate/init.json:1: it is damaged; restore it":          {projectRecord: "<<<<<<<"},
		".flowgate/init.json:1: a newer flowgate wrote it; upgrade": {projectRecord: `{"version": 2}`},
	} {
		_, err := planInit(plant(t, t.TempDir(), files), Project{Flow: "tdd", Chosen: true}, agentsSaying(""))
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRecordCannotLeadRemovalOutOfOurFolders(t *testing.T) {
	sum := checksum([]byte("work"))
	root := plant(t, t.TempDir(), tree{"main.go": "work", projectRecord: `{"version":1,"written":{"main.go":"` + sum + `",".flowgate/../main.go":"` + sum + `"}}`})
	if uninstall(t, root); read(t, root)["main.go"] != "work" {
		t.Error("main.go was deleted")
	}
}

func TestLinkedSettingsStayLinkedAndPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links and modes are Unix's")
	}
	root := plant(t, t.TempDir(), tree{"shared.json": "{}", ".claude/": ""})
	check(t, os.Chmod(filepath.Join(root, "shared.json"), 0o600))
	check(t, os.Symlink("../shared.json", filepath.Join(root, claudeFile)))
	install(t, root, Project{Flow: NoFlow}, "")
	info, err := os.Stat(filepath.Join(root, "shared.json"))
	check(t, err)
	if !strings.Contains(read(t, root)["shared.json"], "flowgate hook claude") || info.Mode().Perm() != 0o600 {
		t.Errorf("the link's target has mode %v and no hooks", info.Mode())
	}
}

func TestAgentsAndTestsAreWrittenInEachFormat(t *testing.T) {
	root := t.TempDir()
	install(t, root, Project{Flow: "tdd", Tests: []world.Command{{Run: "go test ./..."}, {Run: "a #b"}, {Run: "npm test", Dir: "my web"}}}, "Say \"\"\" and \\n.\n")
	files := read(t, root)
	for name, want := range map[string]string{
		".codex/agents/verifier.toml":      "name = \"verifier\"\ndescription = \"Reviews: all\"\nmodel_reasoning_effort = \"low\"\ndeveloper_instructions = \"\"\"\nSay \"\"\\\" and \\\\n.\n\"\"\"\n",
		".gemini/agents/verifier.md":       "description: \"Reviews: all\"\ntools: [read_file, grep_search, glob, run_shell_command]\nmax_turns: 9\n---\n\nSay",
		".github/agents/verifier.agent.md": "tools: [read, search, execute]\n---\n",
		".claude/agents/verifier.md":       "model: haiku\n",
		".gemini/settings.json":            `"timeout": 600000`,
		configFile:                         "  test:\n    - go test ./...\n    - \"a #b\"\n    - { run: \"npm test\", dir: \"my web\" }\n",
	} {
		if !strings.Contains(files[name], want) {
			t.Errorf("%s lacks %q:\n%s", name, want, files[name])
		}
	}
}

func TestSettingsThatAHostWouldSkipAreReported(t *testing.T) {
	const geminiFile = ".gemini/settings.json"
	for _, test := range []struct{ file, content, want string }{
		{claudeFile, "\ufeff{\"a\": \"// ,}\"}", ""},
		{claudeFile, "{\n// ours\n}", ":2: Claude Code loads no hook from a file with a comment"},
		{geminiFile, "{// one, two\n\"a\": 1 /* three, four */}", ""},
		{geminiFile, "{/**/\n\"a\": [1/**/,]}", ":2: Gemini CLI loads no hook from a file with a trailing comma"},
		{".codex/hooks.json", "\ufeff{}", ":1: Codex loads no hook from a file with this encoding"},
	} {
		root := plant(t, t.TempDir(), tree{test.file: test.content})
		t.Setenv("HOME", root)
		notes, found := strings.Join(install(t, root, Project{Flow: NoFlow}, "").Notes, ""), ""
		for _, finding := range CheckHosts(root, "", agentsSaying("")) {
			if finding.Level == Error {
				found += strings.TrimPrefix(finding.Message, test.file)
			}
		}
		if found != test.want || !strings.Contains(notes, test.want) {
			t.Errorf("%q: init notes %q and doctor finds %q, want %q", test.content, notes, found, test.want)
		}
	}
}

func TestHooksThatMiscountAreReported(t *testing.T) {
	root := t.TempDir()
	t.Setenv("HOME", root)
	install(t, root, Project{Flow: NoFlow}, "")
	plant(t, root, tree{".github/hooks/mine.json": `{"hooks": {"agentStop": [{"bash": "flowgate hook copilot"}]}}`})
	var found string
	for _, finding := range CheckHosts(root, "", agentsSaying("")) {
		found += finding.Message + "\n"
	}
	for _, want := range []string{"called twice for agentStop,", "does not name its event for agentStop\n"} {
		if !strings.Contains(found, want) {
			t.Errorf("no %q in:\n%s", want, found)
		}
	}
}
