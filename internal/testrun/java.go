package testrun

import "strings"

func (p *plan) maven(c call) {
	c.add("--batch-mode", "--fail-at-end")
	p.readReports(c.dir, "**/{surefire,failsafe}-reports/TEST-*.xml", false)
	p.watch(&p.found.broken, "[ERROR] COMPILATION ERROR")
	p.watch(&p.found.nothing, "No tests were executed!", "No tests matching pattern")
	p.watch(&p.found.missing, "or one of its dependencies could not be resolved")
	p.watchCrash("The forked VM terminated")
	// Tests that run in Maven's own process can end it.
	running := false
	p.stream("maven", func(line string) string {
		running = strings.HasPrefix(line, "[INFO] Running ") || running && !strings.HasPrefix(line, "[INFO] BUILD ")
		return withoutMavenAdvice(line)
	}, func() {
		if running {
			p.found.crash("")
			p.found.note("Maven ended before all tests had run.")
		}
	})
	name, _, _ := strings.Cut(strings.ReplaceAll(p.name, "(", "["), "[")
	if !isIdentifier(strings.NewReplacer(".", "_", "#", "_", "$", "_").Replace(name)) || c.has("-Dtest") {
		return
	}
	if !strings.Contains(name, "#") {
		name += "," + name + "$*,*#" + lastPart(name, ".") // A class, those inside it, or a method.
	}
	name += "+" + lastPart(name, "#") + "[*]" // JUnit 4 counts the parameters as part of the name.
	c.add("-Dtest="+name, "-DfailIfNoTests=false", "-Dsurefire.failIfNoSpecifiedTests=false")
}

// withoutMavenAdvice drops the lines that end every failed build.
func withoutMavenAdvice(line string) string {
	_, message, _ := strings.Cut(line+" ", "] ")
	for _, advice := range []string{"---", "-> [Help 1]", "skip non existing", "To see the full", "Re-run Maven", "For more information", "[Help 1]", "Please refer to", "Finished at"} {
		if strings.HasPrefix(line, "[") && (message == "" || strings.HasPrefix(message, advice)) {
			return ""
		}
	}
	return line
}

func isGradleTestTask(word string) bool {
	task := lastPart(word, ":")
	return isIdentifier(task) && task != "testClasses" && !strings.HasPrefix(task, "clean") && !strings.HasPrefix(task, "assemble") &&
		(task == "check" || task == "build" || strings.HasPrefix(task, "test") || strings.HasSuffix(task, "Test"))
}

func (p *plan) gradle(c call) {
	c.add("--continue", "--init-script", p.unpack("init.gradle"))
	c.drop("--fail-fast", "--continuous", "-t")
	p.readReports(c.dir, "**/test-results/**/TEST-*.xml", false)
	p.watch(&p.found.nothing, "No tests found for given includes", "did not discover any tests")
	p.watchCrash("Process 'Gradle Test Executor")
	p.watchCrash("A test process ended before all its tests had run.") // The words of init.gradle.
	p.watchCrash("Could not complete execution for Gradle Test Executor")
	p.watchCrash("Test process encountered an unexpected problem")
	p.readers = append(p.readers, func(line string) string {
		p.found.broken = p.found.broken || buildFailure().MatchString(line)
		return withoutGradleAdvice(line)
	})
}

// withoutGradleAdvice drops the lines that would crowd a failure out of the tail.
func withoutGradleAdvice(line string) string {
	for _, advice := range []string{"> Run with ", "> Get more help", "* Try:", "[Incubating]", "Consider enabling"} {
		if strings.HasPrefix(line, advice) {
			return ""
		}
	}
	return when(!strings.HasPrefix(line, "> Task ") || strings.HasSuffix(line, "FAILED"), line)
}
