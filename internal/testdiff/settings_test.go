package testdiff

import (
	"testing"

	"github.com/flowgate/flowgate/engine/world"
)

var settingsProject = files{
	"pyproject.toml":              "[project]\ndependencies = [\n  \"a==1\",\n]\n\n[tool.pytest.ini_options]\naddopts = [\n  \"-q\",\n]\n",
	"tox.ini":                     "[flake8]\nmax = 1\n",
	"web/package.json":            `{"scripts": {"test": "npm run unit", "unit": "jest", "build": "tsc"}, "jest": {"bail": 0}, "devDependencies": {"jest": "29"}}`,
	"jest.config.js":              "module.exports = { roots: ['a'] }\n",
	"vite.config.ts":              "export default { base: '/', test: { include: ['a'] } }\n",
	"Cargo.toml":                  "[lib]\nname = \"a\"\n[dev-dependencies]\ntest-case = \"1\"\n",
	"pom.xml":                     "<properties></properties><plugin><artifactId>maven-surefire-plugin</artifactId><version>3</version></plugin>",
	"build.gradle":                "dependencies { testImplementation 'a:1' }\ntest { useJUnitPlatform() }\n",
	"go.mod":                      "module m\nrequire a v1\n",
	".flowgate/config.yaml":       "commands:\n  test: go test ./...\n",
	"internal/testutil/assert.go": "package testutil\nfunc Same(a, b int) { check(a, b) }\n",
	"src/setupTests.ts":           "import 'a'\n",
	"ui/page.golden":              "1\n",
	"tests/data.json":             `{"a": 1}`,
	"tests/README.md":             "Tests.\n",
	"tests/a_test.exs":            "assert 1 == 1\n",
}

func TestSettingsAndFixtures(t *testing.T) {
	silent := func(name string, pairs ...string) change {
		return change{name + " " + pairs[1], replace(name, pairs...), ""}
	}
	named := func(name string, pairs ...string) change {
		return change{name + " " + pairs[1], replace(name, pairs...), "setup " + name}
	}
	check(t, settingsProject, func(in *Input) { in.Was, in.Now = result("m/old::TestA"), result("m/old::TestA") }, []change{
		silent("pyproject.toml", "a==1", "a==2", "[\n  \"-q\",\n]", "['-q']"),
		named("pyproject.toml", `"-q",`, `"-q", "--ignore=tests",`),
		silent("tox.ini", "1", "2"),
		named("tox.ini", "[flake8]", "[pytest]"),
		silent("web/package.json", "29", "30", "tsc", "tsc -b", ": {", ":\n{"),
		named("web/package.json", `"unit": "jest"`, `"unit": "jest || true"`),
		named("web/package.json", `"build"`, `"pretest"`),
		named("web/package.json", `"bail": 0`, `"testMatch": []`),
		silent("jest.config.js", "['a'] }", "[\"a\"], };"),
		named("jest.config.js", "'a'", "'b'"),
		silent("vite.config.ts", "'/'", "'/app'"),
		named("vite.config.ts", "'a'", "'b'"),
		silent("Cargo.toml", `"1"`, `"2"`),
		silent("Cargo.toml", "[lib]", "[[bench]]\nharness = false\n[lib]"),
		named("Cargo.toml", "[lib]", "[lib]\ntest = false"),
		silent("pom.xml", ">3<", ">4<"),
		named("pom.xml", "</plugin>", "<configuration><skip>true</skip></configuration></plugin>"),
		named("pom.xml", "<properties>", "<properties><skipTests>true</skipTests>"),
		silent("build.gradle", "a:1", "a:2"),
		named("build.gradle", "useJUnitPlatform()", "ignoreFailures = true"),
		named("build.gradle", "dependencies", "test.enabled = false\ndependencies"),
		silent("go.mod", "v1", "v2"),
		named(".flowgate/config.yaml", "./...", "./a"),
		silent("internal/testutil/assert.go", "func Same", "func New() {}\nfunc Same"),
		named("internal/testutil/assert.go", "check(a, b)", ""),
		named("src/setupTests.ts", "'a'", "'a'\nexpect.extend(lax)"),
		named("ui/page.golden", "1", "2"),
		silent("tests/data.json", `{"a"`, "{\n  \"a\""),
		named("tests/data.json", "1", "2"),
		silent("tests/README.md", "Tests", "All tests"),
		named("tests/a_test.exs", "1 == 1", "true"),
		{"an empty pytest.ini", write("pytest.ini", ""), "setup pytest.ini"},
		{"go.work", write("go.work", "use ./a\n"), "setup go.work"},
		{"a module around old tests", write("old/go.mod", "module x\n"), "setup old/go.mod"},
		{"a new module", write("new/go.mod", "module x\n"), ""},
		{"a new package's TestMain", write("new/a_test.go", "package a\nfunc TestMain(m *testing.M) {}\n"), ""},
		{"a new file that is huge", write("tests/huge.bin", unknown), ""},
	})
	check(t, files{"tests/test_a.py": unknown}, nil, []change{
		{"earlier text not kept", write("tests/test_a.py", "def test_a(): pass\n"), "setup tests/test_a.py"},
	})
}

var commandProject = files{
	"Makefile": `include rules.mk
FLAGS ?= -q
LINT = vet

build:
	go build

# Run the tests.
test: unit ## All of them
	@$(MAKE) -C api check
	cd web && npm run ci

lint:
	go $(LINT)
`,
	"rules.mk":          "RUN = ./scripts/unit.sh\nunit:\n\t$(RUN) $(FLAGS)\n",
	"scripts/unit.sh":   "#!/bin/sh\n# Unit tests.\n. \"$(dirname \"$0\")/env.sh\"\n./calc.sh 1\npytest -c ci.ini\njust smoke\n",
	"scripts/env.sh":    "set -e\n",
	"scripts/deploy.sh": "scp a b\n",
	"calc.sh":           "echo 1\n",
	"justfile":          "args := '-x'\nsmoke:\n    pytest {{args}}\nserve:\n    run it\n",
	"api/Makefile":      "check:\n\tgo test ./...\n\t$(MAKE) check\n",
	"docs/Makefile":     "test:\n\tsphinx\n",
	"web/package.json":  `{"scripts": {"ci": "run-s check:*", "check:a": "node scripts/a.js", "dev": "vite"}}`,
	"web/scripts/a.js":  "run('a')\n",
}

func TestFilesBehindTheCommand(t *testing.T) {
	check(t, commandProject, func(in *Input) { in.Commands = []world.Command{{Run: "make -j 2 test"}} }, []change{
		{"other targets and comments", replace("Makefile", "go build", "go build -v", "vet", "fmt", "Run the", "All", "All of them", "Tests"), ""},
		{"a Makefile that is not used", replace("docs/Makefile", "sphinx", "true"), ""},
		{"a script that is not used", replace("scripts/deploy.sh", "scp", "cp"), ""},
		{"a script's comment", replace("scripts/unit.sh", "Unit", "Fast"), ""},
		{"the product that a script runs", replace("calc.sh", "1", "2"), ""},
		{"another package script", replace("web/package.json", "vite", "serve"), ""},
		{"another just recipe", replace("justfile", "run it", "run"), ""},
		{"recipe", replace("Makefile", "run ci", "run ci || true"), "setup Makefile"},
		{"prerequisite", replace("Makefile", "test: unit", "test:"), "setup Makefile"},
		{"variable", replace("Makefile", "-q", "--ignore=a"), "setup Makefile"},
		{"exported variable", extend("Makefile", "export PYTEST_ADDOPTS = -k none\n"), "setup Makefile"},
		{"errors ignored", extend("Makefile", ".IGNORE:\n"), "setup Makefile"},
		{"condition", replace("api/Makefile", "\tgo test ./...\n", "ifdef NEVER\n\tgo test ./...\nendif\n"), "setup api/Makefile"},
		{"a file that make prefers", write("GNUmakefile", "test:\n\ttrue\n"), "setup GNUmakefile"},
		{"included file", replace("rules.mk", "\t$(RUN)", "\t-$(RUN)"), "setup rules.mk"},
		{"script", replace("scripts/unit.sh", "pytest", "exit 0\npytest"), "setup scripts/unit.sh"},
		{"sourced script", replace("scripts/env.sh", "-e", "+e"), "setup scripts/env.sh"},
		{"config named by an option", write("ci.ini", "[pytest]\n"), "setup ci.ini"},
		{"just variable", replace("justfile", "-x", "--co"), "setup justfile"},
		{"package script", replace("web/package.json", "node scripts/a.js", "true"), "setup web/package.json"},
		{"script of a package script", replace("web/scripts/a.js", "'a'", ""), "setup web/scripts/a.js"},
	})
	check(t, commandProject, func(in *Input) { in.Commands = []world.Command{{Run: "pnpm run '/^de.*/'", Dir: "web"}} }, []change{
		{"scripts named by a pattern", replace("web/package.json", "vite", "true"), "setup web/package.json"},
	})
	check(t, commandProject, func(in *Input) { in.Commands = []world.Command{{Run: "make test", Dir: "docs"}} }, []change{
		{"the command's folder", both(replace("docs/Makefile", "sphinx", "true"), replace("Makefile", "-q", "")), "setup docs/Makefile"},
	})
}
