package flow

import (
	"path/filepath"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/text"
	"github.com/flowgate/flowgate/internal/yamltree"
)

const (
	configName      = "config.yaml"
	configFile      = projectDir + "/" + configName
	localConfigFile = projectDir + "/config.local.yaml"
)

// configFiles lists the config's files, the weakest first.
func (l *loading) configFiles() []address {
	return append(l.stacked(configName), address{FromProject, localConfigFile})
}

// configuration is the Config with the tree that it was read from.
type configuration struct {
	Config
	tree *yamltree.Node
	// errors counts those of its files.
	errors int
}

func (l *loading) readConfig(files []address) {
	l.config.Config = Config{Commands: map[string][]world.Command{}, Params: map[string]map[string]any{}, RemindEvery: 10, StopLimit: 3, TestFiles: defaultTestFiles()}
	for _, a := range files {
		file := l.file(a)
		if file == nil {
			continue
		}
		tree := file.tree
		if !tree.Is(yamltree.Map) {
			tree.Expected("the config (a map)")
			continue
		}
		if l.checkMinVersion(tree.Get("min_version")); a.origin != FromProject {
			tree = sharedConfig(a.origin, tree)
		}
		if l.Untrusted && a.origin == FromProject {
			tree = withoutKeys(tree, "mode", "stop_limit")
		}
		if tree.Version() {
			l.config.tree = overlay(withTestFiles(l.config.tree, tree), expandConfig(tree))
		}
	}
	config, tree := &l.config.Config, l.config.tree
	if !tree.Fields("the config", "version", "default", "commands", "params", "remind_every", "stop_limit", "mode", "test_files", "packs", "min_version", "keep_runs") {
		return
	}
	if name := tree.Get("default").Text(); name != "none" {
		config.Default = name
	}
	config.Mode = Mode(tree.Get("mode").OneOf("mode", string(Enforce), string(Warn)))
	readCount(tree.Get("remind_every"), &config.RemindEvery)
	readCount(tree.Get("stop_limit"), &config.StopLimit)
	if node := tree.Get("keep_runs"); node != nil && node.Scalar != "forever" {
		var ok bool
		if config.KeepRuns, ok = text.Age(node.Scalar); !ok || config.KeepRuns == 0 {
			node.Expected("an age with its unit, such as 90d or 12w, or forever")
		}
	}
	if node := tree.Get("test_files"); node != nil {
		config.TestFiles = readGlobs(node)
	}
	for _, entry := range tree.Get("commands").Map() {
		if len(entry.Value.List()) == 0 {
			entry.Value.Errorf("the command %q has no lines, so it could never fail", entry.Name()).Hintf("give it a shell line, or remove it")
		}
		for _, item := range entry.Value.List() {
			config.Commands[entry.Name()] = append(config.Commands[entry.Name()], readCommand(item))
		}
	}
	for _, flow := range tree.Get("params").Map() {
		values := map[string]any{}
		for _, param := range flow.Value.Map() {
			values[param.Name()] = param.Value.Data()
		}
		config.Params[flow.Name()] = values
	}
}

func defaultTestFiles() []string {
	return []string{
		"**/{test,tests,__tests__,testdata,__snapshots__,__mocks__,*.Tests}/**",
		"**/*_test.*",
		"**/{test*,conftest}.py",
		"**/{*.test,*.spec,*-test,test-*,test}.{js,jsx,mjs,cjs,ts,tsx,mts,cts}",
		"**/{spec/**/*.rb,*_spec.rb,*Tests.cs,*.bats,test.sh,test_*.sh}",
	}
}

// withTestFiles gives a base the default test_files, if the file that is laid
// over it appends to them.
func withTestFiles(base, over *yamltree.Node) *yamltree.Node {
	key := over.Key("test_files+")
	if key == nil || base.Get("test_files") != nil {
		return base
	}
	var globs []*yamltree.Node
	for _, pattern := range defaultTestFiles() {
		globs = append(globs, key.AsText(pattern))
	}
	return overlay(base, under("test_files", key.AsList(globs...)))
}

// readGlobs reads globs of the config, where nothing is computed.
func readGlobs(node *yamltree.Node) []string {
	globs := []string{}
	for _, item := range node.List() {
		switch pattern := item.Text(); {
		case !item.IsScalar():
		case strings.TrimSpace(pattern) == "":
			item.Errorf("an empty entry matches nothing").Hintf("remove it")
		case strings.Contains(pattern, "\n"):
			item.Errorf("a glob cannot hold a line break").Hintf("give several as a list")
		case strings.Contains(pattern, "{{"):
			item.Errorf("a glob in the config cannot hold a placeholder").Hintf("write the paths out")
		default:
			checkGlob(item, "list only the files that are meant", "paths are relative to the project's root")
			globs = append(globs, pattern)
		}
	}
	return globs
}

// expandConfig writes a command's line as {run}, so that the overlay can change
// its timeout alone. A section whose entries are all commented out is empty.
func expandConfig(config *yamltree.Node) *yamltree.Node {
	return rewrite(config, func(key string, value *yamltree.Node) *yamltree.Node {
		switch {
		case (key == "commands" || key == "params") && value.Is(yamltree.Null) && value.Scalar == "":
			return value.AsMap()
		case key == "commands":
			return scalarsUnder("run", value)
		}
		return value
	})
}

func readCount(node *yamltree.Node, into *int) {
	if count := node.Int(); count > 0 {
		*into = count
	} else if node.Is(yamltree.Int) {
		node.Errorf("expected a number from 1 up, found %d", count)
	}
}

func readCommand(node *yamltree.Node) world.Command {
	if node.IsScalar() {
		node = under("run", node)
	}
	if !node.Fields("a command", "run", "dir", "timeout", "cache", "junit", "when") {
		return world.Command{}
	}
	run, dir := node.Get("run"), node.Get("dir")
	command := world.Command{Run: run.Text(), Dir: dir.Text(), Cache: node.Get("cache").Bool(), JUnit: node.Get("junit").Text()}
	if run == nil || run.IsScalar() && strings.TrimSpace(command.Run) == "" {
		node.Errorf("the command has no shell line").Hintf("add one, as in run: make lint")
	}
	if command.Dir != "" && !filepath.IsLocal(command.Dir) {
		dir.Errorf("the folder %q is not inside the project", command.Dir).Hintf("give it relative to the project's root")
	}
	if timeout := node.Get("timeout"); timeout != nil {
		var err error
		if command.Timeout, err = time.ParseDuration(timeout.Scalar); err != nil || command.Timeout <= 0 {
			timeout.Expected("a time with its unit, such as 90s or 2m")
		}
	}
	if when := node.Get("when"); when != nil {
		if command.When = strings.Join(readGlobs(when), "\n"); when.Is(yamltree.List) && len(when.Items) == 0 {
			when.Errorf("with no globs the command would never run").Hintf("list the files that it checks, or remove when")
		}
	}
	return command
}

// checkConfigured checks the config's params for a flow against its declarations.
func (l *loading) checkConfigured(flow *Flow, declarations *yamltree.Node) {
	given := l.config.tree.Get("params").Get(flow.Name)
	if !given.Is(yamltree.Map) {
		return
	}
	for _, entry := range given.Entries {
		if param := declared(flow.Params, entry.Key, "the flow "+flow.Name+" has no param"); param != nil {
			l.warnCommandsIn(entry.Value, declarations.Get(param.Name))
			if value, ok := converted(*param, entry.Value); ok {
				l.config.Params[flow.Name][param.Name] = value
			}
		}
	}
}
