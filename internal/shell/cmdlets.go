package shell

import (
	"path"
	"slices"
	"strings"
)

// cmdletName gives a command's own name, in lower case.
func cmdletName(written string) string {
	name := strings.ToLower(written)
	if module, rest, ok := strings.Cut(name, `\`); ok && strings.HasPrefix(module, "microsoft.powershell.") {
		name = rest
	}
	for _, names := range [...]string{
		"remove-item ri rm rmdir rd del erase", "move-item mi mv move", "copy-item cpi cp copy", "rename-item rni ren", "new-item ni", "mkdir md",
		"set-content sc", "add-content ac", "clear-content clc", "tee-object tee", "export-csv epcsv", "get-content gc cat type", "import-csv ipcsv",
		"select-string sls", "get-childitem gci ls dir", "get-item gi", "resolve-path rvpa", "set-location sl cd chdir", "push-location pushd",
		"pop-location popd", "get-location gl pwd", "write-output write echo", "invoke-expression iex", "start-process saps start",
		"invoke-webrequest iwr", "invoke-restmethod irm", "foreach-object foreach %", "where-object where ?", "select-object select",
		"sort-object sort", "measure-object measure", "group-object group", "format-table ft", "format-list fl", "get-command gcm",
		"get-process gps ps", "start-sleep sleep", "stop-process spps kill",
	} {
		if among(name, names) {
			name, _, _ = strings.Cut(names, " ")
			break
		}
	}
	return name
}

// cmdlet is how a command of PowerShell reads its arguments.
type cmdlet struct {
	// twin is the POSIX command that it is judged as. With none it is plumbing.
	twin string
	// positional are the parameters whose names may be left out, valued the
	// others that take a value, and switches those that take none.
	positional, valued, switches string
}

const (
	commonValued   = "erroraction ea warningaction wa informationaction progressaction errorvariable ev outvariable ov"
	commonSwitches = "verbose vb debug whatif wi confirm cf"
	itemValued     = "literalpath lp pspath filter include exclude credential"
)

func cmdletOf(name string) (cmdlet, bool) {
	const contentSwitches = "force nonewline passthru asbytestream"
	switch name {
	case "remove-item":
		return cmdlet{"rm", "path", itemValued, "recurse force"}, true
	case "move-item":
		return cmdlet{"mv", "path destination", itemValued, "force passthru"}, true
	case "copy-item":
		return cmdlet{"cp", "path destination", itemValued, "recurse force passthru container"}, true
	case "rename-item":
		return cmdlet{"mv", "path newname", itemValued, "force passthru"}, true
	case "new-item":
		return cmdlet{"touch", "path", "name itemtype type value target", "force"}, true
	case "mkdir":
		return cmdlet{"mkdir", "path", "name", "force"}, true
	case "set-content":
		return cmdlet{"tee", "path value", itemValued + " encoding", contentSwitches}, true
	case "add-content":
		return cmdlet{"tee -a", "path value", itemValued + " encoding", contentSwitches}, true
	case "clear-content":
		return cmdlet{"truncate -s 0", "path", itemValued, "force"}, true
	case "out-file", "tee-object", "export-csv", "export-clixml":
		return cmdlet{"tee", "path encoding", "filepath literalpath lp pspath inputobject variable width delimiter", "append force noclobber nonewline notypeinformation"}, true
	case "get-content", "import-csv":
		return cmdlet{"cat", "path", itemValued + " totalcount head first tail last readcount encoding delimiter", "raw wait force asbytestream"}, true
	case "select-string":
		return cmdlet{"grep", "pattern path", itemValued + " context encoding inputobject", "simplematch casesensitive quiet list notmatch allmatches raw noemphasis"}, true
	case "get-childitem":
		return cmdlet{"ls", "path filter", itemValued + " depth attributes", "recurse force name directory file hidden"}, true
	case "get-item", "resolve-path", "get-filehash":
		return cmdlet{"stat", "path", itemValued + " algorithm", "force relative"}, true
	case "test-path":
		return cmdlet{"test", "path", itemValued + " pathtype", "isvalid"}, true
	case "set-location":
		return cmdlet{"cd", "path", itemValued, "passthru"}, true
	case "push-location":
		return cmdlet{"pushd", "path", itemValued, "passthru"}, true
	case "pop-location":
		return cmdlet{twin: "popd"}, true
	case "get-location":
		return cmdlet{twin: "pwd"}, true
	case "write-output", "write-host", "write-warning", "write-error":
		return cmdlet{"echo", "inputobject", "object message foregroundcolor backgroundcolor separator", "nonewline noenumerate"}, true
	case "get-command":
		return cmdlet{twin: "which", positional: "name"}, true
	case "get-date":
		return cmdlet{twin: "date"}, true
	case "get-process":
		return cmdlet{twin: "ps"}, true
	case "start-sleep":
		return cmdlet{twin: "sleep"}, true
	case "stop-process":
		return cmdlet{twin: "kill", switches: "force"}, true
	case "invoke-webrequest", "invoke-restmethod":
		return cmdlet{"curl", "uri", "outfile", "usebasicparsing"}, true
	case "start-process":
		return cmdlet{"", "filepath argumentlist", "args workingdirectory redirectstandardoutput redirectstandarderror", "wait nonewwindow passthru"}, true
	case "invoke-expression":
		return cmdlet{positional: "command"}, true
	case "join-path":
		return cmdlet{positional: "path childpath", switches: "resolve"}, true
	}
	return cmdlet{}, among(name, "foreach-object where-object select-object sort-object measure-object group-object format-table format-list "+
		"out-null out-string out-host convertto-json convertfrom-json split-path set-strictmode new-temporaryfile")
}

// fullName gives the name that a parameter stands for, or else the first that it begins.
func fullName(given, names string) string {
	if given == "" || among(given, names) {
		return given
	}
	for name := range strings.FieldsSeq(names) {
		if strings.HasPrefix(name, given) {
			return name
		}
	}
	return ""
}

// parameters are the values of a call, by their parameters' full names.
type parameters map[string][]word

func (b parameters) has(name string) bool {
	_, given := b[name]
	return given
}

// of gives the values of the parameters named, with spaces between.
func (b parameters) of(names string) (values []word) {
	for name := range strings.FieldsSeq(names) {
		values = append(values, b[name]...)
	}
	return values
}

// bind gives each argument to its parameter, and reports whether all were known.
func (c cmdlet) bind(args []argument) (bound parameters, known bool) {
	bound, known = parameters{}, true
	switches := c.switches + " " + commonSwitches
	var unnamed []argument
	for i := 0; i < len(args); i++ {
		if !args[i].isParameter || len(args[i].values) == 0 {
			unnamed = append(unnamed, args[i])
			continue
		}
		first := args[i].values[0]
		given, attached, _ := strings.Cut(first.text[1:], ":")
		given = strings.ToLower(given)
		name := fullName(given, strings.Join([]string{c.positional, c.switches, c.valued, commonSwitches, commonValued}, " "))
		if name == "" {
			name, known = given, false
		}
		switch {
		case among(name, switches) && strings.EqualFold(attached, "$false"):
		case among(name, "whatif wi") && attached != "" && !strings.EqualFold(attached, "$true"):
			// Any other value may be false, and the command then does its work.
		case attached != "":
			bound[name] = append([]word{first.with(attached)}, args[i].values[1:]...)
		case !among(name, switches) && i+1 < len(args) && !args[i+1].isParameter:
			i++
			bound[name] = args[i].values
		default:
			bound[name] = nil
		}
	}
	if paths := bound.of("literalpath lp pspath filepath"); paths != nil {
		bound["path"] = paths
	}
	// PowerShell refuses arguments that are left over, but a POSIX twin would take them.
	open := slices.DeleteFunc(strings.Fields(c.positional), bound.has)
	for i, arg := range unnamed {
		name := "path"
		if len(open) > 0 {
			name = open[min(i, len(open)-1)]
		}
		bound[name] = append(bound[name], arg.values...)
	}
	return bound, known
}

// strayCmdlet reads a command such as Remove-Item in a line that was taken for
// POSIX, and reports whether it is one. Not every host tells its shell.
func (s *scope) strayCmdlet(words []word, input string) bool {
	if len(words) == 0 || words[0].text < "A" || words[0].text >= "[" || !strings.Contains(words[0].text, "-") {
		return false
	}
	if _, known := cmdletOf(strings.ToLower(words[0].text)); !known {
		return false
	}
	var args []argument
	for _, w := range words[1:] {
		args = append(args, argument{values: []word{w}, isParameter: len(w.text) > 1 && w.text[0] == '-'})
	}
	var piped []word
	if input != "" {
		piped = literals(input)
	}
	(&session{s, map[string][]word{}}).command(words[0], args, piped)
	return true
}

// command reads a call of a cmdlet, a function or a program, and gives what it puts out.
func (p *session) command(written word, args []argument, piped []word) []word {
	words := []word{written}
	for _, arg := range args {
		if arg.hasCommas {
			words = append(words, spaced(arg.values).with(strings.Join(texts(arg.values), ",")))
		} else {
			words = append(words, arg.values...)
		}
	}
	defer func(outer string) { p.inputFile = outer }(p.inputFile)
	if len(piped) == 1 {
		p.inputFile = piped[0].file
	}
	name := cmdletName(written.text)
	c, isKnown := cmdletOf(name)
	bound, fits := c.bind(args)
	spelled := &spelling{name: name, words: texts(words)}
	for option := range bound {
		spelled.options = append(spelled.options, "-"+option)
	}
	for _, arg := range args {
		if !arg.isParameter {
			spelled.operands = append(spelled.operands, texts(arg.values)...)
		}
	}
	switch {
	case isKnown && (fits || !among(written.text, "rm mv cp cat tee mkdir ls")):
		return p.cmdlet(c, spelled, bound, piped)
	case p.functions[name]:
		p.plumbing(spelled)
	case !isKnown && isVerbNoun(name):
		p.callAs(spelled, append(literals(name), words[1:]...), textOf(piped))
	default:
		// Where these names are not aliases, as on Linux, `rm -rf` is the program.
		p.windowsProgram(words, textOf(piped))
	}
	return unknownValue()
}

// isVerbNoun tells a cmdlet from a program such as docker-compose, by the common verbs.
func isVerbNoun(name string) bool {
	verb, noun, _ := strings.Cut(name, "-")
	return noun != "" && !strings.ContainsAny(noun, `./\`) &&
		among(verb, "get set new remove add clear invoke start stop restart install uninstall update publish import export expand compress")
}

// cmdlet records a known command as its twin, and gives what it puts out.
func (p *session) cmdlet(c cmdlet, written *spelling, bound parameters, piped []word) []word {
	paths, command, input := bound["path"], c.twin, ""
	if !bound.has("path") && among(written.name, "remove-item move-item copy-item rename-item clear-content get-content get-item get-childitem") {
		paths = piped
	}
	given := len(paths)
	paths = slices.DeleteFunc(slices.Clone(paths), isNoFile)
	if c.twin == "" || bound.has("whatif") || bound.has("wi") || given > 0 && len(paths) == 0 || bound.has("variable") {
		p.plumbing(written)
		return p.passOn(written.name, bound, piped)
	}
	output := unknownValue()
	switch written.name {
	case "remove-item", "copy-item", "move-item":
		if bound.has("filter") || bound.has("include") {
			paths = p.search(paths, bound)
		}
		if bound.has("recurse") {
			command += " -r"
		}
		if bound.has("force") {
			command += " -f"
		}
		if c.twin != "rm" {
			paths = append(paths, append(bound.of("destination"), word{text: "."})[0])
		}
	case "rename-item":
		if name := spaced(bound["newname"]); len(paths) > 0 {
			paths = []word{paths[0], renamed(paths[0], name)}
		}
	case "new-item", "mkdir":
		if bound.has("name") {
			paths = joinAll(slices.Concat(paths, bound["name"]))
		}
		switch fullName(strings.ToLower(spaced(bound.of("itemtype type")).text), "file directory symboliclink junction hardlink") {
		case "directory":
			command = "mkdir"
		case "file", "":
			if input = textOf(bound["value"]); input != "" {
				command = "tee"
			}
		}
		output = paths
	case "set-content", "add-content", "out-file", "tee-object":
		if input = textOf(slices.Concat(bound.of("value inputobject"), piped)); bound.has("append") {
			command += " -a"
		}
	case "get-content":
		if len(paths) == 1 {
			output[0].file = p.resolve(paths[0].with(slashed(paths[0].text))).text
		}
	case "select-string":
		command, paths = "grep -e", slices.Concat([]word{spaced(bound["pattern"])}, paths)
	case "get-childitem":
		output = p.search(paths, bound)
	case "get-item", "resolve-path":
		output = paths
	case "get-location":
		output = literals(".")
	case "get-command":
		output = bound["name"]
	case "write-output":
		output = slices.Concat(bound["inputobject"], piped)
	case "invoke-webrequest", "invoke-restmethod":
		paths = bound["uri"]
		p.write(withSlashes(bound["outfile"])...)
	}
	p.callAs(written, twin(command, paths...), input)
	return output
}

// isNoFile knows the drives that hold variables, functions and the registry.
func isNoFile(name word) bool {
	drive, _, found := strings.Cut(name.text, ":")
	return found && among(strings.ToLower(drive), "env variable alias function hkcu hklm cert")
}

// passOn reads what a piece of plumbing runs, and gives what it puts out.
func (p *session) passOn(name string, bound parameters, piped []word) []word {
	switch name {
	case "invoke-expression":
		if script := spaced(slices.Concat(bound["command"], piped)); script.unknown {
			p.call([]word{script}, "")
		} else {
			p.run(script.text)
		}
	case "start-process":
		var words []word
		for _, arg := range bound.of("argumentlist args") {
			for _, field := range cmdFields(arg.text) {
				words = append(words, arg.with(field))
			}
		}
		p.write(withSlashes(bound.of("redirectstandardoutput redirectstandarderror"))...)
		p.in(withSlashes(bound["workingdirectory"])).windowsProgram(slices.Concat(bound.of("filepath"), words), "")
	case "join-path":
		return joinAll(bound.of("path childpath"))
	case "new-temporaryfile":
		return literals("/tmp/" + freshName)
	case "sort-object":
		return piped
	case "where-object", "select-object":
		// Only a run could tell which of them get through.
		some := slices.Clone(piped)
		for i, item := range some {
			if some[i].unknown = true; !item.unknown && strings.Contains(item.text, "*") {
				some[i] = anywhereIn(item.with(path.Dir(item.text)), item.with(path.Base(item.text)))
			}
		}
		return some
	}
	return unknownValue()
}

// search gives the paths that Get-ChildItem lists, or that a filter picks.
func (p *session) search(places []word, bound parameters) (found []word) {
	if len(places) == 0 {
		places = literals(".")
	}
	for _, place := range places {
		place.text = slashed(place.text)
		names := bound.of("filter include")
		if strings.ContainsAny(path.Base(place.text), "*?") || p.look(place) == (File{Exists: true}) {
			if len(names) == 0 {
				names = literals(path.Base(place.text))
			}
			place.text = path.Dir(place.text)
		} else if len(names) == 0 {
			names = literals("*")
		}
		for _, name := range names {
			if !p.spend(1, len(place.text)+len(name.text)) {
				return nil
			}
			if bound.has("recurse") || bound.has("exclude") {
				found = append(found, anywhereIn(place, name))
			} else {
				found = append(found, joined(place, name))
			}
		}
	}
	return found
}
