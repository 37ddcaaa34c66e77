package testrun

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/text"
)

// searchDepth is how many folders down projects and test files are looked for.
const searchDepth = 3

// detector gives the test command of one ecosystem in a folder, or "", and
// whether that command also runs the tests of projects further down.
type detector func(dir string) (run string, covers bool)

// Detect finds the test commands of a project and of the projects in its
// subfolders, in a stable order.
func Detect(root string) []world.Command {
	var commands []world.Command
	var search func(folder string, detectors []detector, depth int)
	search = func(folder string, detectors []detector, depth int) {
		dir := filepath.Join(root, folder)
		var remaining []detector
		for _, detect := range detectors {
			run, covers := detect(dir)
			if run != "" {
				commands = append(commands, world.Command{Run: run, Dir: folder})
			}
			if run == "" || !covers {
				remaining = append(remaining, detect)
			}
		}
		if folder == "" && len(commands) == 0 {
			if run := detectScript(dir); run != "" {
				commands = append(commands, world.Command{Run: run})
			}
		}
		if depth > 0 {
			for _, name := range subfolders(dir) {
				if !isPartOf(dir, name) {
					search(path.Join(folder, name), remaining, depth-1)
				}
			}
		}
	}
	search("", []detector{
		detectJavaScript, detectPython, detectGo, detectCargo, detectRuby, detectJava, detectDotnet, detectMix, detectPHP, detectDart,
	}, searchDepth)
	// Test files alone make a project. Beside another, only in the usual places.
	depth := searchDepth
	if len(commands) > 0 {
		depth = 0
	}
	if !holds(root, pythonManifests()...) {
		if run := pythonCommand(root, depth); run != "" {
			commands = append(commands, world.Command{Run: run})
		}
	}
	if len(commands) == 0 && slices.ContainsFunc(testFiles(root, depth, "*test*.js", "*test*.[mc]js"), func(file string) bool {
		return strings.Contains(contents(root, file), "node:test")
	}) {
		commands = append(commands, world.Command{Run: "node --test"})
	}
	return commands
}

// isPartOf reports whether a subfolder serves the project in dir, though it may
// look like one of its own: a benchmark, an app for its tests, a platform's shell.
func isPartOf(dir, name string) bool {
	switch name {
	case "bench", "benches", "benchmark", "benchmarks", "demo", "demos", "playground":
		return holds(dir, "package.json", "deno.json*", "go.mod", "Cargo.toml", "pyproject.toml", "pom.xml", "mix.exs", "Gemfile")
	case "android", "ios":
		return holds(dir, "pubspec.yaml", "package.json")
	}
	if name != "test" && name != "tests" && !strings.HasSuffix(name, "-tests") {
		return false
	}
	run, _ := detectJavaScript(dir)
	return run != ""
}

// subfolders leaves out those that hold other people's projects, samples or
// build output.
func subfolders(dir string) []string {
	var names []string
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		switch name := entry.Name(); name {
		case "node_modules", "vendor", "third_party", "deps", "testdata", "fixtures", "examples", "example", "samples", "templates",
			"target", "build", "dist", "out", "tmp":
		default:
			inner := filepath.Join(dir, name)
			if entry.IsDir() && name[0] != '.' && name[0] != '_' && !isFile(filepath.Join(inner, "pyvenv.cfg")) && !isCheckout(inner) {
				names = append(names, name)
			}
		}
	}
	return names
}

func isCheckout(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}

// matching lists the files of a folder whose names fit one of the patterns.
func matching(dir string, patterns ...string) []string {
	var names []string
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !entry.IsDir() && slices.ContainsFunc(patterns, func(pattern string) bool {
			fits, _ := path.Match(pattern, entry.Name())
			return fits
		}) {
			names = append(names, entry.Name())
		}
	}
	return names
}

func holds(dir string, patterns ...string) bool { return len(matching(dir, patterns...)) > 0 }

// testFiles looks depth folders down, and further in folders named for tests.
func testFiles(dir string, depth int, patterns ...string) []string {
	files := matching(dir, patterns...)
	for _, name := range subfolders(dir) {
		below := depth - 1
		if name == "tests" || name == "test" || name == "spec" {
			below = searchDepth
		}
		if below >= 0 {
			for _, file := range testFiles(filepath.Join(dir, name), below, patterns...) {
				files = append(files, name+"/"+file)
			}
		}
	}
	return files
}

// contents gives a file's text, or "".
func contents(dir, name string) string {
	if name = filepath.Join(dir, name); !isFile(name) {
		return ""
	}
	data, _ := os.ReadFile(name)
	return text.Decode(data)
}

func when(condition bool, run string) string {
	if condition {
		return run
	}
	return ""
}

func detectGo(dir string) (string, bool) { return when(holds(dir, "go.mod"), "go test ./..."), false }

func detectCargo(dir string) (string, bool) {
	if strings.Contains(contents(dir, "Cargo.toml"), "[workspace") {
		return "cargo test --workspace", true
	}
	return when(holds(dir, "Cargo.toml"), "cargo test"), false
}

// detectJavaScript gives one command, though a package may also publish for Deno.
func detectJavaScript(dir string) (string, bool) {
	if run, covers := detectNode(dir); run != "" {
		return run, covers
	}
	if readDenoTasks(dir).script("test") != "" {
		return "deno task test", true
	}
	return when(holds(dir, "deno.json", "deno.jsonc"), "deno test"), true
}

func detectNode(dir string) (string, bool) {
	m, readable := readManifest(dir)
	covers := m.Workspaces != nil || holds(dir, "pnpm-workspace.yaml")
	switch {
	case !readable:
		return when(strings.Contains(contents(dir, "package.json"), `"test"`), "npm test"), false // It will say what is wrong.
	case m.script("test") != "":
		return packageManager(dir), covers
	case m.DevDependencies["vitest"] != "":
		return "npx vitest run", covers
	case m.DevDependencies["jest"] != "":
		return "npx jest", covers
	case m.DevDependencies["mocha"] != "":
		return "npx mocha", covers
	}
	usesBun := holds(dir, "bun.lock", "bun.lockb") && slices.ContainsFunc(testFiles(dir, searchDepth, "*[._]test.*", "*[._]spec.*"), func(file string) bool {
		return strings.Contains(contents(dir, file), "bun:test")
	})
	return when(usesBun, "bun test"), true
}

// packageManager goes by the nearest lock file, which in a workspace is above.
func packageManager(dir string) string {
	for ; ; dir = filepath.Dir(dir) {
		switch {
		case holds(dir, "bun.lock", "bun.lockb"):
			return "bun run test"
		case holds(dir, "pnpm-lock.yaml"):
			return "pnpm test"
		case holds(dir, "yarn.lock"):
			return "yarn test"
		}
		if isCheckout(dir) || holds(dir, "package-lock.json") || dir == filepath.Dir(dir) {
			return "npm test"
		}
	}
}

func detectRuby(dir string) (string, bool) {
	bundle := when(holds(dir, "Gemfile"), "bundle exec ")
	if strings.Contains(contents(dir, "Gemfile"), "rspec") || holds(dir, ".rspec") || len(testFiles(filepath.Join(dir, "spec"), searchDepth, "*_spec.rb")) > 0 {
		return bundle + "rspec", false
	}
	switch {
	case len(testFiles(filepath.Join(dir, "test"), searchDepth, "*_test.rb", "test_*.rb")) == 0:
		return "", false
	case isFile(filepath.Join(dir, "bin", "test")):
		return "bin/test", true
	case isFile(filepath.Join(dir, "bin", "rails")):
		return "bin/rails test", true
	case strings.Contains(strings.ToLower(contents(dir, "Rakefile")), "test"):
		return bundle + "rake test", true
	}
	return bundle + `ruby -Ilib -Itest -e 'Dir["./test/**/{*_test,test_*}.rb"].each { |file| require file }'`, true
}

func wrapperOr(dir, wrapper, program string) string {
	if holds(dir, wrapper) {
		return "./" + wrapper
	}
	return program
}

// detectJava gives one command, since two builds of a project run the same tests.
func detectJava(dir string) (string, bool) {
	if holds(dir, "pom.xml") {
		return wrapperOr(dir, "mvnw", "mvn") + " test", true
	}
	isGradle := holds(dir, "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")
	return when(isGradle, wrapperOr(dir, "gradlew", "gradle")+" test"), true
}

func detectDotnet(dir string) (string, bool) {
	isTestProject := slices.ContainsFunc(matching(dir, "*.csproj", "*.fsproj", "*.vbproj"), func(name string) bool {
		return strings.Contains(contents(dir, name), "Test.Sdk") || strings.Contains(contents(dir, name), "MSTest")
	})
	return when(isTestProject || holds(dir, "*.sln", "*.slnx"), "dotnet test"), true
}

func detectMix(dir string) (string, bool) { return when(holds(dir, "mix.exs"), "mix test"), true }

func detectPHP(dir string) (string, bool) {
	switch {
	case readComposerScripts(dir).script("test") != "":
		return "composer test", true
	case !holds(dir, "phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml"):
		return "", false
	case holds(dir, "artisan"):
		return "php artisan test", true
	case strings.Contains(contents(dir, "composer.json"), `"pestphp/pest"`):
		return "vendor/bin/pest", true
	case holds(dir, "composer.json"):
		return "vendor/bin/phpunit", true
	}
	return "phpunit", true
}

func detectDart(dir string) (string, bool) {
	if !holds(dir, "pubspec.yaml") || len(testFiles(filepath.Join(dir, "test"), searchDepth, "*_test.dart")) == 0 {
		return "", false
	}
	if strings.Contains(contents(dir, "pubspec.yaml"), "sdk: flutter") {
		return "flutter test", false
	}
	return "dart test", false
}

// detectScript finds a project's own way to test. It tells least, so it counts
// only where no runner is known.
func detectScript(dir string) string {
	for _, name := range matching(dir, "Makefile", "makefile", "GNUmakefile") {
		for line := range strings.Lines(contents(dir, name)) {
			targets, rest, isRule := strings.Cut(line, ":")
			if isRule && line[0] != '\t' && line[0] != '#' && !strings.HasPrefix(rest, "=") && !strings.Contains(targets, "=") &&
				slices.Contains(strings.Fields(targets), "test") {
				return "make test"
			}
		}
	}
	for _, name := range []string{"test.sh", "run-tests.sh"} {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && (info.Mode()&0o111 != 0 || strings.HasPrefix(contents(dir, name), "#!")) {
			return "bash " + name
		}
	}
	return ""
}
