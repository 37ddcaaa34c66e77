package testrun

import (
	"strings"
	"testing"
)

func TestDetect(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	const (
		npm      = `{"scripts": {"test": "jest"}}`
		plain    = "def test_a(): pass"
		testCase = "class T(unittest.TestCase):\n  def test_a(self): pass"
	)
	for _, c := range []struct {
		files files
		want  string
	}{
		{nil, ""},
		{files{"package.json": "\ufeff" + npm}, "npm test"},
		{files{"package.json": npm, "bun.lock": ""}, "bun run test"},
		{files{"package.json": `{"name": "test", "scripts": {"test": "echo \"Error: no test specified\" && exit 1"}}`}, ""},
		{files{"package.json": `{"devDependencies": {"vitest": "4"}}`}, "npx vitest run"},
		{files{"package.json": `{"scripts": {"test": "jest",}}`}, "npm test"},
		{files{"package.json": "{}", "pnpm-lock.yaml": "", "packages/a/package.json": npm}, "packages/a: pnpm test"},
		{files{"package.json": `{"workspaces": ["a"], "scripts": {"test": "jest"}}`, "yarn.lock": "", "a/package.json": npm}, "yarn test"},
		{files{"lib/a.test.mjs": `import "node:test"`}, "node --test"},
		{files{"pyproject.toml": "[tool.pytest.ini_options]", "uv.lock": ""}, "uv run python -m pytest"},
		{files{"setup.cfg": "", "src/p/tests/test_a.py": plain, ".venv/bin/python": ""}, ".venv/bin/python -m pytest"},
		{files{"pyproject.toml": "", "tests/data.json": ""}, ""},
		{files{"pyproject.toml": "[tool.ruff]", "api/pyproject.toml": "", "api/tests/test_a.py": plain}, "api: python3 -m pytest"},
		{files{"tests/conftest.py": "", "tests/test_a.py": plain}, "python3 -m pytest"},
		{files{"manage.py": "", "shop/tests.py": testCase}, "python3 manage.py test"},
		{files{"test_a.py": testCase}, "python3 -m unittest"},
		{files{"test_a.py": testCase, "test_b.py": plain}, "python3 -m pytest"},
		{files{"tests/test_a.py": testCase}, "python3 -m unittest discover -s tests"},
		{files{"go.mod": "", "tools/go.mod": "", "scripts/test_a.py": plain, "Makefile": "test:"}, "go test ./... | tools: go test ./..."},
		{files{"go.mod": "", "web/package.json": npm, "api/pytest.ini": ""}, "go test ./... | api: python3 -m pytest | web: npm test"},
		{files{"testdata/go.mod": "", "node_modules/a/package.json": npm, "copy/.git": "", "copy/go.mod": ""}, ""},
		{files{"Cargo.toml": "[workspace]", "a/Cargo.toml": ""}, "cargo test --workspace"},
		{files{"Gemfile": `gem "rspec"`}, "bundle exec rspec"},
		{files{"spec/a_spec.rb": ""}, "rspec"},
		{files{"pom.xml": "", "mvnw": "", "a/pom.xml": ""}, "./mvnw test"},
		{files{"settings.gradle.kts": "", "a/build.gradle": ""}, "gradle test"},
		{files{"pom.xml": "", "mvnw": "", "build.gradle": "", "gradlew": ""}, "./mvnw test"},
		{files{"pyproject.toml": "[tool.uv.workspace]", "uv.lock": "", "backend/pyproject.toml": "", "backend/tests/test_a.py": plain}, "backend: uv run python -m pytest"},
		{files{"uv.lock": "", "tool/pyproject.toml": "", "tool/tests/test_a.py": plain}, "tool: python3 -m pytest"},
		{files{"package.json": npm, "deno.json": "", "benchmarks/a/deno.json": "", "runtime-tests/deno/deno.json": "", "test/app/package.json": npm}, "npm test"},
		{files{"demo/package.json": npm}, "demo: npm test"},
		{files{"app/pubspec.yaml": "sdk: flutter", "app/test/unit/a_test.dart": "", "app/android/build.gradle": "", "cli/pubspec.yaml": ""}, "app: flutter test"},
		{files{"deno.jsonc": `{"tasks": {/* all */ "test": {"command": "deno test -A"},}}`}, "deno task test"},
		{files{"package.json": "{}", "bun.lock": "", "src/a.test.ts": `import "bun:test"`}, "bun test"},
		{files{"package.json": `{"devDependencies": {"mocha": "12"}}`}, "npx mocha"},
		{files{"artisan": "", "phpunit.xml": "", "package.json": "{}", "composer.json": `{"scripts": {"test": ["@php artisan test"]}}`}, "php artisan test"},
		{files{"phpunit.xml.dist": "", "composer.json": "{}"}, "vendor/bin/phpunit"},
		{files{"Gemfile": "", "bin/test": "", "test/a_test.rb": ""}, "bin/test"},
		{files{"Gemfile": "", "bin/rails": "", "Rakefile": "", "test/models/a_test.rb": ""}, "bin/rails test"},
		{files{"Gemfile": "", "Rakefile": "Rake::TestTask.new", "test/test_a.rb": ""}, "bundle exec rake test"},
		{files{"A/A.csproj": "", "B/B.csproj": "Microsoft.NET.Test.Sdk"}, "B: dotnet test"},
		{files{"mix.exs": "", "deno.jsonc": ""}, "deno test | mix test"},
		{files{"Makefile": "check test: all\r\n"}, "make test"},
		{files{"Makefile": "test := 1\n# test: no\nunittest:\n.PHONY: test\n"}, ""},
		{files{"test.sh": "notes", "run-tests.sh": "#!/bin/sh"}, "bash run-tests.sh"},
	} {
		var got []string
		for _, command := range Detect(project(t, c.files)) {
			got = append(got, when(command.Dir != "", command.Dir+": ")+command.Run)
		}
		if strings.Join(got, " | ") != c.want {
			t.Errorf("in %q:\n got %q\nwant %q", c.files, got, c.want)
		}
	}
}
