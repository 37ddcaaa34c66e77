package testcases

import "strings"

func (r reader) inRuby(s statement) []Part {
	c := s.rest
	if c.at(0) == "RSpec" && c.at(2) != "configure" {
		c = c.from(2)
	}
	opens := c.find("do { " + indented)
	block := c.inside(c.find("{ " + indented))
	if c.has("do") {
		block = c.from(opens).inside(c.from(opens).find(indented))
	}
	head := c[:opens].from(1)
	if head.at(0) == "(" {
		head = head.inside(0)
	}
	name, options := unquote(head[:head.find(", <")].joined()), head.from(head.find(", <")+1)
	var part Part
	switch keyword := c.at(0); {
	case among(keyword, "require require_relative private protected public end"):
		return nil
	case keyword == "def" && strings.HasPrefix(c.at(1), "test_"):
		return []Part{r.test(c.at(1), c, c.from(2))}
	case keyword == "def" && among(c.at(1), "setup teardown before_setup after_teardown"):
		return r.one(Action, c.at(1), c)
	case keyword == "def" && c.at(2) == ".":
		return r.one(Definition, c.at(3), c)
	case keyword == "def":
		return r.one(Definition, c.at(1), c)
	case among(keyword, "let subject") && c.at(1) != "!":
		if name == "" {
			name = keyword
		}
		return r.one(Definition, strings.TrimPrefix(name, ":"), c)
	case c.at(1) == "=":
		return r.one(Definition, keyword, c)
	case among(keyword, "it xit fit specify xspecify example xexample scenario xscenario test its it_behaves_like include_examples"),
		among(keyword, "skip pending") && len(block) > 0:
		if part = r.test(name, c, block); name == "" {
			// RSpec makes up the title of a one-liner from its matcher.
			part.Name = "#{" + strings.Join(part.Body, " ") + "}"
		}
	case among(keyword, "class module describe xdescribe fdescribe context xcontext fcontext feature shared_examples shared_examples_for"):
		if among(options.joined(), "Minitest::Test Test::Unit::TestCase") {
			options = nil
		}
		part = r.group(name, block, options)
	default:
		return r.around(Action, "", s.rest)
	}
	if strings.HasPrefix(c.at(0), "x") {
		part.Skips = append(part.Skips, "x")
	}
	part.Only = among(c.at(0), "fit fdescribe fcontext") || options.has("focus")
	return []Part{part}
}
