package testcases

import (
	"path"
	"slices"
	"strings"
)

func (r reader) inJS(s statement) []Part {
	c := s.rest.without("export declare async await")
	switch keyword := c.at(0); {
	case keyword == "import" && strings.HasPrefix(c.at(1), `".`):
		// A file of the project that gives no name is imported for what it does.
		return []Part{{Kind: Action, Words: []string{r.jsModule(c.at(1))}}}
	case keyword == "import" && c.at(1) != "(":
		return r.jsImports(c[1:], c.from(c.find("from")+1).at(0))
	case len(c) == 1 && isString(keyword):
		return nil
	case among(keyword, "const let var"):
		value := c.from(c.find("=") + 1).without("await")
		if among(value.at(0), "require import") && value.after(1) == len(value) && isString(value.at(2)) {
			return r.jsImports(c[1:c.find("=")], value.at(2))
		}
		if value.has("spyOn stub method useFakeTimers") && !value.has("=>") {
			return r.one(Action, c.at(1), c)
		}
		if pattern := c.inside(1); pattern != nil {
			var parts []Part
			for _, item := range pattern.items() {
				name := item.at(item.find("=") - 1)
				parts = append(parts, Part{Kind: Definition, Name: name, Words: append(r.words(item), r.words(value)...)})
			}
			return parts
		}
		return r.around(Definition, c.at(1), c[1:])
	case among(keyword, "function class type interface enum"):
		return r.around(Definition, c[1:].without("*").at(0), c)
	case s.rest.at(0) == "export" && keyword != "default", keyword == "module" && c.at(2) == "exports":
		// A list of exports grows with each new helper, and is no more than their names.
		if list := c.find("{"); list < len(c) && !c.inside(list).has(": (") {
			return nil
		}
	case keyword == "exports" && c.at(3) == "=":
		return r.one(Definition, c.at(2), c)
	}
	if part, ok := r.jsCall(c); ok {
		return []Part{part}
	}
	return r.around(Action, "", c)
}

// jsCall reads a call such as it.skip.each(table)("title", options, function).
func (r reader) jsCall(c code) (Part, bool) {
	var names []string
	var tables []code
	at := 0
	for ; c.after(at) < len(c); at = c.after(at) {
		switch word := c.at(at); {
		case isName(word):
			names = append(names, word)
		case word == "(" || isString(word):
			tables = append(tables, c[at:c.after(at)])
		case among(word, "= =>"):
			return Part{}, false
		}
	}
	has := func(list string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return among(name, list) })
	}
	arguments := c.inside(at).items()
	isGroup := has("describe xdescribe fdescribe context xcontext suite")
	isTest := among(c.at(0), "it xit fit test xtest specify") || c.at(0) == "Deno" && c.at(2) == "test"
	if c.at(at) != "(" || len(arguments) == 0 || !isGroup && !isTest || has("before after beforeEach afterEach beforeAll afterAll use extend configure setTimeout") {
		return Part{}, false
	}
	name := arguments[0].joined()
	if len(arguments[0]) == 1 {
		name = unquote(name)
	} else if slices.ContainsFunc(arguments[0], func(l lexeme) bool { return isString(l.text) }) {
		name = "${" + strings.Join(r.words(arguments[0]), " ") + "}"
	}
	var body, options code
	for _, argument := range arguments[1:] {
		if argument.at(0) == "{" {
			options = argument.inside(0)
		} else if len(argument) > len(body) {
			body = argument
		}
	}
	var part Part
	block := body.from(body.find("=>") + 1)
	if body.has("{") {
		block = body.inside(body.find("{"))
	}
	skipped := has("skip todo skipIf runIf fails failing fixme xit xtest xdescribe xcontext") || options.has("skip todo fails")
	switch {
	case !isGroup:
		part = r.test(name, c, block)
		// Only is told apart, so that the test that has it is not also edited.
		if only := slices.Index(part.Words, "only"); only == 2 {
			part.Words = slices.Delete(part.Words, 1, 3)
		}
	case len(block) == 0 && len(body) > 0 && !body.has("{"):
		return Part{}, false
	default:
		part = r.group(name, block, tables...)
	}
	if part.Only = has("only fit fdescribe") || options.has("only"); skipped {
		part.Skips = append(part.Skips, "skip")
	}
	return part, true
}

// jsModule spells a module in one way, whichever folder it is imported from.
func (r reader) jsModule(module string) string {
	module = strings.TrimPrefix(unquote(module), "node:")
	if strings.HasPrefix(module, ".") {
		if Language(module) != "" {
			module = strings.TrimSuffix(module, path.Ext(module))
		}
		module = strings.TrimSuffix(path.Join(path.Dir(r.file), module), "/index")
	}
	return module
}

// jsImports reads the names of an import, or the left side of a require.
func (r reader) jsImports(c code, module string) []Part {
	module = r.jsModule(module)
	var parts []Part
	for _, item := range c[:c.find("from")].without("type").items() {
		if name := item.at(len(item) - 1); isName(name) {
			parts = append(parts, imported(name, module))
		}
		for _, named := range item.inside(0).items() {
			parts = append(parts, imported(named.at(len(named)-1), module, named.without("type").at(0)))
		}
	}
	return parts
}
