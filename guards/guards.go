package guards

import (
	"fmt"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
)

// Functions returns the built-in functions.
func Functions() []flow.Function {
	functions := []flow.Function{
		ofPaths("checklist", readChecklist),
		ofText("phases", flow.NeedsFiles, readPhases),
		ofText("behaviors", flow.NeedsFiles, readBehaviors),
		ofPathAndWords("spec", readSpec),
		ofPathAndWords("plan", readPlan),
		ofPaths("verdict", readVerdict),
		ofText("doc", flow.NeedsFiles, readDoc),
		ofText("data", flow.NeedsFiles, readData),
		ofPaths("exists", exists),
		ofPaths("files", files),
		ofText("env", flow.NeedsFiles, env),
		ofText("command", flow.NeedsCommand, command),
		ofOptionalText("tests", flow.NeedsTests, tests),
		testsWith(),
		fill(),
		named(),
		ofNothing("git", flow.NeedsFiles, git),
		ofText("blob", flow.NeedsFiles, blob),
		ofText("project_path", flow.NeedsFiles, projectPath),
		ofOptionalText("changed", flow.NeedsBaseline, changed),
		ofOptionalText("commits", flow.NeedsBaseline, commits),
		ofText("fresh", flow.NeedsWriteTime, fresh),
		ofPaths("work", work),
		calls(),
		ofPaths("test_cases", testCases),
		ofPaths("labels", labels),
		without(),
		ofPaths("keep", keep),
		ofText("kept", flow.NeedsFiles, kept),
		pathFilter("within", true),
		pathFilter("outside", false),
		digest(),
		merge(),
		timestamp(),
	}
	for i, function := range functions {
		switch function.Name {
		case "checklist", "phases", "behaviors", "verdict", "doc", "data", "exists", "files", "env",
			"command", "tests", "changed", "commits", "fresh", "within", "outside":
			functions[i].Reserved = true
		}
	}
	// These came after the first release, when their names may have been in use.
	for _, function := range []flow.Function{
		ofOptionalText("authored", flow.NeedsAuthors, authored),
		ofOptionalText("authorship", flow.NeedsAuthors, readAuthorship),
		ofNothing("test_changes", flow.NeedsTests, testChanges),
		testBaseline(),
		ofGlobs("diff", flow.NeedsLines, diff),
		ofGlobs("branch_diff", flow.NeedsFiles, branchDiff),
		ofGlobs("branch_changed", flow.NeedsFiles, branchChanged),
		ofNothing("broken_rules", flow.NeedsTests, flow.Scope.BrokenRules),
		ofNothing("reads", flow.NeedsReads, reads),
		ofText("ran", flow.NeedsRan, ran),
		ofNothing("test_files", flow.NeedsFiles, testFiles),
		common(),
		ofLosses("discards", stakes.discarded),
		ofLosses("deletes", stakes.deleted),
		listOf(),
		ofText("params_of", flow.NeedsFiles, paramsOf),
		ofTextAndList("grep", grep),
		ofTextAndList("files_above", filesAbove),
		ofTextAndList("folders_with", foldersWith),
		ofText("base_data", flow.NeedsFiles, baseData),
		ofTextAndList("task_list", readTaskList),
		ofText("parses", flow.NeedsFiles, parses),
		ofText("test_name", flow.NeedsFiles, testName),
		ofTextAndList("has_test", hasTest),
		ofText("runs_tests", flow.NeedsFiles, runsTests),
		ofText("speckit_profile", flow.NeedsFiles, speckitProfile),
		ofText("speckit_template", flow.NeedsFiles, speckitTemplate),
		ofTextAndList("speckit_tasks", speckitTasks),
		speckitMutations(),
		ofText("mutants", flow.NeedsFiles, mutants),
		ofText("approved", flow.NeedsFiles, approved),
		ofNothing("project_allowed", flow.NeedsFiles, projectAllowed),
	} {
		function.Yields = true
		functions = append(functions, function)
	}
	return functions
}

// ofNothing makes a function with no argument.
func ofNothing[T any](name string, needs flow.Need, call func(flow.Scope) (T, error)) flow.Function {
	return flow.Function{
		Name: name, Needs: needs, Signatures: []any{new(func() T)},
		Call: func(scope flow.Scope, _ []any) (any, error) { return call(scope) },
	}
}

// ofText makes a function of one text.
func ofText[T any](name string, needs flow.Need, call func(flow.Scope, string) (T, error)) flow.Function {
	return flow.Function{
		Name: name, Needs: needs, Signatures: []any{new(func(string) T)},
		Call: func(scope flow.Scope, args []any) (any, error) {
			if len(args) != 1 {
				return nil, fmt.Errorf("%s takes one argument, not %d", name, len(args))
			}
			switch arg := dynamic.Plain(args[0]).(type) {
			case nil, string, int:
				return call(scope, dynamic.Text(arg))
			default:
				return nil, fmt.Errorf("%s takes text, not %s", name, dynamic.Brief(arg))
			}
		},
	}
}

// ofOptionalText makes a function of one text, which is "" when left out.
func ofOptionalText[T any](name string, needs flow.Need, call func(flow.Scope, string) (T, error)) flow.Function {
	function := ofText(name, needs, call)
	withText := function.Call
	function.Signatures = append(function.Signatures, new(func() T))
	function.Call = func(scope flow.Scope, args []any) (any, error) {
		if len(args) == 0 {
			return call(scope, "")
		}
		return withText(scope, args)
	}
	return function
}

// ofPaths makes a function of paths or globs, given singly or in lists.
func ofPaths[T any](name string, call func(flow.Scope, []string) (T, error)) flow.Function {
	return flow.Function{
		Name: name, Signatures: []any{new(func(any, ...any) T)},
		Call: func(scope flow.Scope, args []any) (any, error) {
			patterns, err := paths(name, args)
			if err != nil {
				return nil, err
			}
			return call(scope, patterns)
		},
	}
}

// ofTextAndList makes a function of one text and then others, given singly or in lists.
func ofTextAndList[T any](name string, call func(flow.Scope, string, []string) (T, error)) flow.Function {
	return flow.Function{
		Name: name, Signatures: []any{new(func(string, any, ...any) T)},
		Call: func(scope flow.Scope, args []any) (any, error) {
			if len(args) < 2 {
				return nil, fmt.Errorf("%s takes a text and a list, not %s", name, dynamic.Brief(args))
			}
			list, err := paths(name, args[1:])
			if err != nil {
				return nil, err
			}
			return ofText(name, flow.NeedsFiles, func(scope flow.Scope, first string) (T, error) {
				return call(scope, first, list)
			}).Call(scope, args[:1])
		},
	}
}

// paths flattens an argument that holds texts and lists of them.
func paths(function string, arg any) ([]string, error) {
	switch arg := arg.(type) {
	case nil:
		return nil, nil
	case string:
		return []string{arg}, nil
	case []string:
		return arg, nil
	case []any:
		var all []string
		for _, item := range arg {
			some, err := paths(function, item)
			if err != nil {
				return nil, err
			}
			all = append(all, some...)
		}
		return all, nil
	}
	return nil, fmt.Errorf("%s takes paths or lists of paths, not %s", function, dynamic.Brief(arg))
}
