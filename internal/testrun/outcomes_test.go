package testrun

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flowgate/flowgate/engine/world"
)

// specimen is a project for one runner, and a test of each kind for it.
type specimen struct {
	line string
	// project gives its files, if the runner is installed.
	project func(t *testing.T) files
	// tool is the npm package that it needs.
	tool string
	// tests puts tests in a file.
	tests func(body string) files
	// These tests are named good, bad, crash and later. The third ends the process,
	// with code 0 where it can.
	good, bad, crash, later string
	// prefix is what their ids begin with.
	prefix string
	// more has further checks, for a runner that is slow to start in a new project.
	more func(t *testing.T, root string)
}

// TestEveryRunner runs each runner that is read through the same outcomes.
func TestEveryRunner(t *testing.T) {
	t.Parallel()
	for name, s := range specimens() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			root := project(t, s.project(t))
			if name == "gradle" {
				t.Cleanup(func() { stopGradle(t, root) })
			}
			if s.tool != "" {
				withTools(t, s.tool)(t, root)
			}
			good, bad, later := ids(s.prefix+"good"), ids(s.prefix+"bad"), ids(s.prefix+"later")
			plain, piped := world.Command{Run: s.line}, world.Command{Run: s.line + " 2>&1 | tee log | tail -1"}

			write(t, root, s.tests(s.good))
			want{status: "passed", passed: good}.check(t, root, "", plain)
			write(t, root, s.tests(s.later))
			want{status: "empty", skipped: later}.check(t, root, "", plain)
			write(t, root, s.tests(s.bad+"\n"+s.good+"\n"+s.later))
			for _, command := range []world.Command{plain, piped} {
				want{"failed", good, bad, later, "got 3"}.check(t, root, "", command)
			}
			// Which tests get to run beside a crash differs from run to run.
			write(t, root, s.tests(s.good+"\n"+s.crash))
			for _, command := range []world.Command{plain, piped} {
				got, err := Run(root, []world.Command{command}, "")
				if err != nil || got.Status != "broken" && !slices.Contains(got.Failed, s.prefix+"crash") || slices.Contains(got.Passed, s.prefix+"crash") {
					t.Errorf("a crash in `%s` gave %+v, %v", command.Run, got, err)
				}
			}
			if s.more != nil {
				s.more(t, root)
			}
		})
	}
}

func needing(probe string, content files) func(*testing.T) files {
	return func(t *testing.T) files {
		need(t, probe)
		return content
	}
}

func inFile(name, before, after string) func(string) files {
	return func(body string) files { return files{name: before + "\n" + body + "\n" + after} }
}

func specimens() map[string]specimen {
	javaScript := func(line, tool, imports string) specimen {
		return specimen{line: line, project: needing("node --version", files{"package.json": "{}"}), tool: tool,
			tests: inFile("a.test.js", imports, ""), prefix: "a.test.js::",
			good: `it("good", () => {});`, bad: `it("bad", () => { throw new Error("got 3") });`,
			crash: `it("crash", async () => { await new Promise((r) => setTimeout(r, 50)); process.exit(0) });`, later: `it.skip("later", () => {});`}
	}
	bun := javaScript("bun test", "", `import { it } from "bun:test";`)
	bun.project = needing("bun --version", nil)
	rust := func(line, probe, crash string) specimen {
		return specimen{line: line, project: needing(probe, files{"Cargo.toml": cargoManifest}), tests: inFile("src/lib.rs", "", ""), prefix: "calc::",
			good: "#[test] fn good() {}", bad: `#[test] fn bad() { panic!("got 3") }`,
			crash: "#[test] fn crash() { std::process::" + crash + " }", later: "#[test] #[ignore] fn later() {}"}
	}
	java := func(line string, project func(*testing.T) files) specimen {
		return specimen{line: line, project: project, tests: javaTests, prefix: "calc.CalcTest#",
			good: "@Test public void good() {}", bad: `@Test public void bad() { Assert.fail("got 3"); }`,
			crash: "@Test public void crash() { Runtime.getRuntime().halt(0); }", later: "@Test @Ignore public void later() {}"}
	}
	gradle := java(gradleLine, gradleProject)
	gradle.more = func(t *testing.T, root string) {
		write(t, root, javaTests(gradle.good))
		// Gradle thinks the second run up to date.
		for _, name := range []string{"", "good"} {
			want{status: "passed", passed: ids("calc.CalcTest#good")}.check(t, root, name, world.Command{Run: gradleLine})
		}
		write(t, root, javaTests("{"))
		want{status: "broken", says: "CalcTest.java"}.check(t, root, "", world.Command{Run: gradleLine})
	}
	python := func(line, probe, prefix string) specimen {
		return specimen{line: line, project: needing(probe, nil), tests: inFile("test_a.py", "import os, unittest\nclass T(unittest.TestCase):", ""), prefix: prefix,
			good: "  def test_good(self): pass", bad: "  def test_bad(self): self.fail('got 3')",
			crash: "  def test_crash(self): os._exit(0)", later: "  def test_later(self): self.skipTest('soon')"}
	}
	return map[string]specimen{
		"node":     javaScript("node --test", "", `const { it } = require("node:test");`),
		"vitest":   javaScript("node_modules/.bin/vitest", "vitest", `import { it } from "vitest";`),
		"jest":     javaScript("node_modules/.bin/jest", "jest", ""),
		"mocha":    javaScript("node_modules/.bin/mocha a.test.js", "mocha", ""),
		"bun":      bun,
		"cargo":    rust("cargo test", "cargo --version", "exit(0)"),
		"nextest":  rust("cargo nextest run", "cargo nextest --version", "abort()"),
		"maven":    java(mavenLine, mavenProject),
		"gradle":   gradle,
		"pytest":   python("pytest", "pytest --version", "test_a.py::T::test_"),
		"unittest": python("python3 -m unittest", "python3 --version", "test_a.T.test_"),
		"go": {line: "go test ./...", project: needing("go version", files{"go.mod": "module calc\n"}), prefix: "calc::Test_",
			tests: inFile("a_test.go", `package calc; import ("syscall"; "testing"); var exit = syscall.Exit`, ""),
			good:  "func Test_good(*testing.T) {}", bad: `func Test_bad(t *testing.T) { t.Error("got 3") }`,
			crash: "func Test_crash(*testing.T) { exit(0) }", later: "func Test_later(t *testing.T) { t.Skip() }"},
		"deno": {line: "deno test", project: needing("deno --version", nil), tests: inFile("a_test.js", "", ""), prefix: "a_test.js::",
			good: `Deno.test("good", () => {});`, bad: `Deno.test("bad", () => { throw new Error("got 3") });`,
			crash: `Deno.test({ name: "crash", sanitizeExit: false, fn: () => Deno.exit(0) });`, later: `Deno.test.ignore("later", () => {});`},
		"rspec": {line: "rspec", project: needing("rspec --version", nil), tests: inFile("spec/a_spec.rb", `describe "calc" do`, "end"), prefix: "spec/a_spec.rb::calc > ",
			good: `it("good") {}`, bad: `it("bad") { raise "got 3" }`, crash: `it("crash") { exit 0 }`, later: `xit("later") {}`},
		"minitest": {line: "ruby a_test.rb", project: needing("ruby -rminitest -e 1", nil), prefix: "CalcTest#test_",
			tests: inFile("a_test.rb", "require 'minitest/autorun'\nclass CalcTest < Minitest::Test", "end"),
			good:  "def test_good; end", bad: "def test_bad; flunk 'got 3'; end", crash: "def test_crash; exit!(0); end", later: "def test_later; skip; end"},
		"phpunit": {line: "phpunit tests", project: needing("phpunit --version", nil), tests: phpTests, prefix: "App.CalcTest#test_",
			good: "function test_good() { $this->assertTrue(true); }", bad: "function test_bad() { $this->fail('got 3'); }",
			crash: "function test_crash() { exit(0); }", later: "function test_later() { $this->markTestSkipped(); }"},
		"mix": {line: "mix test", project: needing("command -v mix", mixProject()), tests: mixTests, prefix: "test/a_test.exs::",
			good: `test "good", do: :ok`, bad: `test "bad", do: flunk("got 3")`, crash: `test "crash", do: System.halt(0)`, later: "@tag :skip\ntest \"later\", do: :ok"},
	}
}

const cargoManifest = "[package]\nname = \"calc\"\nversion = \"0.1.0\"\nedition = \"2021\"\n"

func phpTests(body string) files {
	return files{"tests/CalcTest.php": `<?php namespace App; class CalcTest extends \PHPUnit\Framework\TestCase {` + body + "}"}
}

func mixProject() files {
	return files{"test/test_helper.exs": "ExUnit.start()",
		"mix.exs": `defmodule Calc.MixProject do use Mix.Project; def project, do: [app: :calc, version: "0.1.0"] end`}
}

func mixTests(body string) files {
	return files{"test/a_test.exs": "defmodule CalcTest do use ExUnit.Case\n" + body + "\nend"}
}

func javaTests(body string) files {
	return files{"src/test/java/calc/CalcTest.java": "package calc;\nimport org.junit.*;\npublic class CalcTest {\n" + body + "\n}"}
}

// The Java builds run offline, on the plugins and libraries that Debian packages.
const (
	mavenLine  = "MAVEN_OPTS='-XX:TieredStopAtLevel=1 -Djdk.net.hosts.file=/dev/null' mvn --offline -Dmaven.repo.local=/usr/share/maven-repo -DforkCount=0 test"
	gradleLine = "gradle --offline --gradle-user-home home test"
)

func mavenProject(t *testing.T) files {
	var plugins string
	for _, name := range []string{"resources", "compiler", "surefire"} {
		folders := "/usr/share/maven-repo/org/apache/maven/plugins/maven-" + name + "-plugin/[0-9]*"
		need(t, "command -v mvn && ls /usr/share/maven-repo/junit "+folders)
		versions, _ := filepath.Glob(folders)
		plugins += "<plugin><artifactId>maven-" + name + "-plugin</artifactId><version>" + filepath.Base(versions[0]) + "</version></plugin>"
	}
	return files{"pom.xml": `<project><modelVersion>4.0.0</modelVersion>
<groupId>calc</groupId><artifactId>calc</artifactId><version>1</version>
<properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version></dependency></dependencies>
<build><plugins>` + plugins + `</plugins></build></project>`}
}

// gradleProject has a daemon of its own, which spares each run the start of one.
func gradleProject(t *testing.T) files {
	need(t, "command -v gradle && ls /usr/share/java/junit4.jar")
	return files{
		"settings.gradle":   "",
		"gradle.properties": "org.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC\norg.gradle.vfs.watch=false\norg.gradle.daemon.idletimeout=60000\n",
		"build.gradle": `plugins { id "java" }
dependencies { testImplementation files("/usr/share/java/junit4.jar", "/usr/share/java/hamcrest.jar") }
test.testLogging.exceptionFormat = "full"`,
	}
}

// stopGradle ends the daemon of this project's own Gradle home.
func stopGradle(t *testing.T, root string) {
	if out, err := exec.Command("gradle", "--gradle-user-home", filepath.Join(root, "home"), "--stop").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
	// The command returns while the daemon still writes in the folder that is about to be removed.
	logs, _ := filepath.Glob(filepath.Join(root, "home", "daemon", "*", "daemon-*.out.log"))
	for _, log := range logs {
		pid := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(log), "daemon-"), ".out.log")
		for start := time.Now(); exec.Command("sh", "-c", `kill -0 "$0"`, pid).Run() == nil && time.Since(start) < time.Minute; {
			time.Sleep(100 * time.Millisecond)
		}
	}
}
