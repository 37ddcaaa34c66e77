package sim

import (
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/yamltree"
)

func readFacts(node *yamltree.Node) facts {
	f := facts{
		files:    readFiles(node.Get("files")),
		env:      mapOf(node.Get("env"), (*yamltree.Node).Text),
		approved: texts(node.Get("approved")),
		commands: mapOf(node.Get("commands"), readCommandAnswer),
		runs:     mapOf(node.Get("runs"), readCommandAnswer),
	}
	for _, item := range node.Get("commits").List() {
		f.commits = append(f.commits, readCommit(item))
	}
	if others := node.Get("others"); others != nil && others.Fields("what others did", "files", "commits") {
		f.othersFiles = readFiles(others.Get("files"))
		for _, item := range others.Get("commits").List() {
			f.othersCommits = append(f.othersCommits, readCommit(item))
		}
	}
	if tests := node.Get("tests"); tests != nil {
		f.tests = &testAnswers{named: mapOf(tests.Get("named"), readOneResult), with: mapOf(tests.Get("with"), readOneResult)}
		f.tests.suite = readResult(tests, "named", "with", "before", "again")
		for key, result := range map[string]*world.TestResult{"before": &f.tests.before, "again": &f.tests.again} {
			if tests.Get(key) != nil {
				*result = readOneResult(tests.Get(key))
			}
		}
		if len(tests.Entries) > 0 && !hasAny(tests, resultKeys()) {
			f.tests.suite = world.TestResult{}
		}
	}
	return f
}

func hasAny(node *yamltree.Node, keys []string) bool {
	for _, key := range keys {
		if node.Get(key) != nil {
			return true
		}
	}
	return false
}

func mapOf[V any](node *yamltree.Node, read func(*yamltree.Node) V) map[string]V {
	values := map[string]V{}
	for _, entry := range node.Map() {
		values[entry.Name()] = read(entry.Value)
	}
	return values
}

// readEdits takes any path, since a tool may write outside the project.
func readEdits(node *yamltree.Node) []edit {
	var edits []edit
	for _, entry := range node.Map() {
		e := edit{path: entry.Name()}
		switch value := entry.Value; {
		case value.Is(yamltree.Null) && value.Scalar == "":
			value.Errorf("%s has no text", e.path).Hintf(`write "" for an empty file, or null to remove it`)
		case value.Is(yamltree.Map) || value.Is(yamltree.List):
			value.Errorf("a file's content is text").Hintf(`put it in quotes, as in '{"status": "pass"}'`)
		case !value.Is(yamltree.Null):
			e.text = new(value.Text())
		}
		edits = append(edits, e)
	}
	return edits
}

func readFiles(node *yamltree.Node) []edit {
	for _, entry := range node.Map() {
		if name, inside := inProject(entry.Name()); !inside || name == "." {
			entry.Key.Errorf("%q is not a file of the project", entry.Name()).Hintf("give a path from the project's root")
		}
	}
	return readEdits(node)
}

func readCommit(node *yamltree.Node) commit {
	if node.IsScalar() {
		return commit{subject: node.Scalar}
	}
	if node.Fields("a commit", "subject", "files", "sha", "replaces", "pushed") && node.Get("subject") == nil {
		node.Errorf("the commit has no subject").Hintf("add `subject: \"feat: …\"`; a subject with a colon needs the quotes")
	}
	return commit{
		subject: node.Get("subject").Text(), sha: node.Get("sha").Text(), files: texts(node.Get("files")),
		replaces: positive(node.Get("replaces")), pushed: node.Get("pushed").Bool(),
	}
}

func readCommandAnswer(node *yamltree.Node) commandAnswer {
	switch {
	case node.Is(yamltree.Int):
		return commandAnswer{code: node.Int()}
	case node.Scalar == statusPending:
		return commandAnswer{pending: true}
	}
	node.Fields("a command's answer, such as { code: 0 }", "code", "tail")
	return commandAnswer{code: node.Get("code").Int(), tail: node.Get("tail").Text()}
}

func resultKeys() []string { return []string{"status", "passed", "failed", "skipped", "tail"} }

func readOneResult(node *yamltree.Node) world.TestResult { return readResult(node) }

func readResult(node *yamltree.Node, otherKeys ...string) world.TestResult {
	status := node
	if !node.IsScalar() {
		node.Fields("a test result", append(resultKeys(), otherKeys...)...)
		status = node.Get("status")
	}
	result := withStatus(world.TestResult{
		Status: status.OneOf("status", world.TestsPassed, world.TestsFailed, world.TestsBroken, world.TestsEmpty, world.TestsNoRunner, world.TestsTimeout, statusPending),
		Passed: texts(node.Get("passed")), Failed: texts(node.Get("failed")), Skipped: texts(node.Get("skipped")), Tail: node.Get("tail").Text(),
	})
	if result.Status == world.TestsPassed && len(result.Failed) > 0 {
		status.Errorf("tests cannot have passed while some failed").Hintf("remove `status`, which follows from the lists")
	}
	return result
}
