package shell

import (
	"cmp"
	"encoding/base64"
	"errors"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/text"
)

// session is the state of one PowerShell process. Its values are lists of words.
type session struct {
	*scope
	variables map[string][]word
}

// powerShell reads a script that a new PowerShell runs.
func (s *scope) powerShell(source string) {
	(&session{s, map[string][]word{"home": literals("~"), "pwd": literals("."), "null": nil}}).run(source)
}

func (p *session) run(source string) {
	if countSigns(source) > maxSigns {
		p.Unread = limitError{maxSigns, "spaces, line ends and shell signs"}
	}
	if !p.spend(countSigns(source), len(source)) || p.isRereadTooOften(source) {
		return
	}
	t := tokenizer{rest: source}
	tokens := t.script("", false)
	if limit, ok := errors.AsType[limitError](t.err); ok {
		p.Unread = limit
	} else if t.err != nil {
		// PowerShell would run none of it. A host that does not name its shell may have used bash.
		p.Err = cmp.Or(p.Err, t.err)
		p.script(source)
	} else {
		p.statements(tokens)
	}
}

// startPowerShell follows the script given to powershell or pwsh, and reports whether it could.
func (s *scope) startPowerShell(program string, words []word, input string) bool {
	for ; len(words) > 0; words = words[1:] {
		option := strings.ToLower(strings.TrimLeft(words[0].text, "-/"))
		isShortFor := func(names string) bool { return fullName(option, names) != "" }
		switch {
		case words[0].text == "-":
		case !strings.HasPrefix(words[0].text, "-") && (!strings.HasPrefix(words[0].text, "/") || strings.ContainsAny(option, "/.")):
			// pwsh takes a bare word for a file, and the older powershell for a command.
			if program != "pwsh" {
				s.powerShell(spaced(words).text)
			}
			return program != "pwsh"
		case len(words) == 1, words[1].text == "-":
		case isShortFor("command"):
			s.powerShell(spaced(words[1:]).text)
			return true
		case isShortFor("file"):
			return false
		case isShortFor("encodedcommand ec"):
			script, err := base64.StdEncoding.DecodeString(words[1].text)
			if err == nil {
				s.powerShell(text.Decode(append([]byte{0xff, 0xfe}, script...)))
			}
			return err == nil
		case isShortFor("workingdirectory wd"):
			s, words = s.in(withSlashes(words[1:2])), words[1:]
		case isShortFor("executionpolicy ep windowstyle inputformat outputformat configurationname settingsfile version"):
			words = words[1:]
		}
	}
	if input != "" {
		s.powerShell(input)
	}
	return input != ""
}

func splitAt(tokens []token, sign string) [][]token {
	var parts [][]token
	for {
		at := slices.IndexFunc(tokens, func(t token) bool { return t.isSign(sign) })
		if at < 0 {
			return append(parts, tokens)
		}
		parts, tokens = append(parts, tokens[:at]), tokens[at+1:]
	}
}

func unknownValue() []word { return []word{{text: unknownText, unknown: true}} }

// statements reads a script, and gives what it puts out.
func (p *session) statements(tokens []token) (output []word) {
	for _, statement := range splitAt(tokens, ";") {
		sides := splitAt(statement, "=")
		value := p.pipeline(sides[len(sides)-1])
		for _, target := range sides[:len(sides)-1] {
			p.assign(target, value)
		}
		if len(sides) == 1 {
			output = append(output, value...)
		}
	}
	return output
}

func (p *session) assign(target []token, value []word) {
	at := slices.IndexFunc(target, func(t token) bool { return t.kind == variableToken })
	if at < 0 {
		p.expression(target)
		return
	}
	if at < len(target)-1 { // As in +=
		value = unknownValue()
	}
	if name, ok := strings.CutPrefix(strings.ToLower(target[at].text), "env:"); ok {
		p.setEnv(strings.ToUpper(name), spaced(value).text)
	} else if name != "null" {
		p.variables[name] = value
	}
}

func (p *session) pipeline(tokens []token) (piped []word) {
	if len(tokens) > 0 && tokens[0].kind == keywordToken {
		p.compound(tokens[0].text, tokens[1:])
		return unknownValue()
	}
	for _, element := range splitAt(tokens, "|") {
		if !p.spend(1+len(element)+len(piped), 0) {
			return nil
		}
		var words []token
		var redirections [][]token
		for i := 0; i < len(element); i++ {
			switch t := element[i]; {
			case t.kind != signToken || !strings.Contains(t.text, ">"):
				words = append(words, t)
			case strings.HasSuffix(t.text, ">") && i+1 < len(element):
				redirections = append(redirections, element[i:i+2])
				i++
			}
		}
		piped = p.element(words, piped)
		for _, redirection := range redirections {
			if target := p.value(redirection[1]); len(target) > 0 && p.spend(len(piped), 0) {
				p.redirectTo(target[0], redirection[0].text, textOf(piped))
			}
		}
	}
	return piped
}

// redirectTo records a redirection of PowerShell or cmd.
func (s *scope) redirectTo(target word, sign, printed string) {
	if target = target.with(slashed(target.text)); strings.EqualFold(target.text, "nul") || !s.spend(1, len(printed)) {
		return
	}
	if s.write(target); strings.ContainsAny(sign[:1], ">1*") {
		s.put(target, printed, !strings.HasSuffix(sign, ">>"))
	}
}

// textOf gives values as lines, unless nothing is known of them.
func textOf(values []word) string {
	if len(values) == 1 && values[0].text == unknownText {
		return ""
	}
	return strings.Join(texts(values), "\n")
}

// compound reads every branch of a statement such as if or foreach.
func (p *session) compound(keyword string, tokens []token) {
	switch {
	case len(tokens) < 2:
	case keyword == "function" || keyword == "filter":
		p.functions[strings.ToLower(tokens[0].text)] = true
		defer func(outer word) { p.dir = outer }(p.dir)
	case keyword == "foreach" && len(tokens[0].inner) > 0:
		p.value(tokens[0])
		name := strings.ToLower(tokens[0].inner[0].text)
		p.each(name, p.variables[name], tokens[1])
		return
	}
	for _, t := range tokens {
		p.value(t)
	}
}

// each reads a block once for each item, and gives what it puts out.
func (p *session) each(name string, items []word, block token) (output []word) {
	if len(items) == 0 || len(items) > 1 && p.rereads+len(items) > maxRereads/2 {
		items = unknownValue()
	}
	p.rereads += len(items) - 1
	defer func(outer []word) { p.variables[name] = outer }(p.variables[name])
	for _, item := range items {
		p.variables[name] = []word{item}
		output = append(output, p.statements(block.inner)...)
	}
	return output
}

// element reads one part of a pipeline, and gives what it puts out.
func (p *session) element(tokens []token, piped []word) []word {
	if len(tokens) == 0 {
		return nil
	}
	first := tokens[0]
	if first.kind == stringToken && len(first.inner) > 0 {
		first = first.inner[0]
	}
	switch isCall := first.isSign("&") || first.kind == bareToken && first.text == "."; {
	case isCall && len(tokens) > 1 && tokens[1].kind == blockToken:
		p.expression(tokens[2:])
		return p.statements(tokens[1].inner)
	case isCall && len(tokens) > 1:
		tokens = tokens[1:]
	case first.kind != bareToken || (&tokenizer{rest: first.text}).atExpression():
		return p.expression(tokens)
	}
	name := spaced(p.value(tokens[0]))
	if cmdletName(name.text) == "foreach-object" && len(tokens) == 2 && tokens[1].kind == blockToken {
		p.plumbing(&spelling{name: "foreach-object", words: []string{name.text}})
		return p.each("_", piped, tokens[1])
	}
	return p.command(name, p.arguments(tokens[1:]), piped)
}

// argument is what a command is given in one place.
type argument struct {
	values []word
	// isParameter marks a dash with no quote before it, and hasCommas a list that is written out.
	isParameter, hasCommas bool
}

func (p *session) arguments(tokens []token) (args []argument) {
	for i, t := range tokens {
		switch last := len(args) - 1; {
		case t.isSign(","), t.kind == bareToken && t.text == "--%":
		case last >= 0 && tokens[i-1].isSign(","):
			args[last].values, args[last].hasCommas = append(slices.Clip(args[last].values), p.value(t)...), true
			p.spend(len(args[last].values), 0)
		default:
			first := t
			if t.kind == stringToken && len(t.inner) > 0 {
				first = t.inner[0]
			}
			args = append(args, argument{values: p.value(t), isParameter: first.kind == bareToken && len(first.text) > 1 && first.text[0] == '-'})
		}
	}
	return args
}

// expression knows lists and the + of texts. What any other operator gives is unknown.
func (p *session) expression(tokens []token) (values []word) {
	isKnown := true
	for _, item := range splitAt(tokens, ",") {
		var operands []word
		isSum := len(item)%2 == 1
		for i, t := range item {
			if value := p.value(t); i%2 == 0 {
				operands = append(operands, value...)
			}
			isSum = isSum && (t.kind == bareToken && t.text == "+") == (i%2 == 1)
		}
		switch {
		case !isKnown, len(item) == 0:
		case len(item) == 1:
			values = append(values, operands...)
		case isSum && len(operands) == len(item)/2+1:
			values = append(values, runTogether(operands))
		default:
			values, isKnown = append(values, unknownValue()...), false
		}
	}
	return values
}

func runTogether(parts []word) (whole word) {
	for _, part := range parts {
		if !whole.unknown {
			whole = part
		}
	}
	return whole.with(strings.Join(texts(parts), ""))
}

// value reads the commands within a token, and gives its value.
func (p *session) value(t token) []word {
	if !p.spend(1, len(t.text)) {
		return nil
	}
	switch t.kind {
	case stringToken:
		parts := make([]word, len(t.inner))
		for i, part := range t.inner {
			values := p.value(part)
			if parts[i] = spaced(values); len(values) == 1 {
				parts[i] = values[0]
			}
			p.spend(0, len(parts[i].text))
		}
		return []word{runTogether(parts)}
	case variableToken:
		return p.variable(t.text)
	case groupToken:
		return p.statements(t.inner)
	case blockToken:
		p.statements(t.inner)
		return unknownValue()
	case memberToken:
		return p.member(t)
	}
	return literals(t.text)
}

func (p *session) variable(written string) []word {
	name := strings.Replace(strings.ToLower(written), "psitem", "_", 1)
	values, known := p.variables[name]
	if name, ok := strings.CutPrefix(name, "env:"); ok {
		values, known = []word{p.windowsVariable(name)}, true
	}
	if !known || p.expanded >= maxExpanded {
		return []word{{text: "$" + written, unknown: true}}
	}
	for _, value := range values {
		p.expanded += 1 + len(value.text)
	}
	return values
}

// member reads a property or a method of .NET.
func (p *session) member(t token) []word {
	of := p.value(t.inner[0])
	if len(t.inner) == 1 {
		if among(t.text, "fullname path source") {
			return of
		}
		return unknownValue()
	}
	args := p.value(t.inner[1])
	method := t.text
	if t.inner[0].kind == bareToken {
		method = strings.TrimPrefix(strings.ToLower(strings.Trim(t.inner[0].text, "[]")), "system.") + "::" + method
	}
	written := &spelling{name: method, words: append([]string{method}, texts(args)...)}
	run := func(command string, paths int) {
		paths = min(paths, len(args))
		p.callAs(written, twin(command, args[:paths]...), textOf(args[paths:min(paths+1, len(args))]))
	}
	switch method {
	case "io.file::writealltext", "io.file::writealllines", "io.file::writeallbytes":
		run("tee", 1)
	case "io.file::appendalltext", "io.file::appendalllines":
		run("tee -a", 1)
	case "io.file::readalltext", "io.file::readalllines", "io.file::readallbytes", "io.file::readlines":
		run("cat", 1)
	case "io.file::create", "io.file::createtext", "io.file::openwrite":
		run("touch", 1)
	case "io.file::delete":
		run("rm", 1)
	case "io.directory::delete":
		run("rm -r -f", 1)
	case "io.file::copy":
		run("cp", 2)
	case "io.file::move", "io.directory::move":
		run("mv", 2)
	case "delete":
		p.callAs(written, twin("rm -r", of...), "")
	case "io.path::gettemppath":
		return literals("/tmp/")
	case "io.path::combine":
		return joinAll(args)
	default:
		// Most methods work on text. One that may write is a call of an unknown program.
		if strings.HasPrefix(method, "io.file::") && method != "io.file::exists" || among(t.text, "save moveto copyto create start invoke downloadfile") {
			run(method, 0)
		}
	}
	return unknownValue()
}

func joinAll(parts []word) []word {
	if len(parts) == 0 {
		return unknownValue()
	}
	whole := parts[0]
	for _, part := range parts[1:min(len(parts), maxRereads)] {
		whole = joined(whole, part)
	}
	return []word{whole}
}
