package testcases

import (
	"slices"
	"strings"
)

func (r reader) inRust(s statement) []Part {
	parts := r.rustItem(s)
	forTests := slices.ContainsFunc(s.attributes, func(a code) bool { return a.at(0) == "cfg" && strings.Contains(a.joined(), "test") })
	for i := range parts {
		parts[i].ForTests = forTests
	}
	return parts
}

func (r reader) rustItem(s statement) []Part {
	c := s.rest.without("pub")
	if c.at(0) == "(" {
		c = c.from(c.after(0))
	}
	c = c.without("async unsafe")
	block := c.inside(c.find("{"))
	isTest := slices.ContainsFunc(s.attributes, func(a code) bool {
		name := attributeName(a)
		return strings.HasSuffix(name, "test") || name == "test_case"
	})
	switch keyword := c.at(0); {
	case keyword == "fn" && isTest:
		return []Part{r.test(c.at(1), s.all, block)}
	case keyword == "use":
		return rustImports("", c[1:], r.depth)
	case keyword == "#" && among(c.at(3), "cfg cfg_attr"), s.attribute("ctor"):
		return r.one(Action, "", s.all)
	case keyword == "#", keyword == "extern" && c.at(1) == "crate":
		return nil
	case keyword == "mod" && c.has("{"):
		s.attributes = slices.DeleteFunc(slices.Clone(s.attributes), func(a code) bool { return a.joined() == "cfg(test)" })
		return []Part{r.class(c.at(1), s, block, nil, "allow expect warn deny")}
	case keyword == "impl":
		return []Part{r.group(c[:c.find("{")].joined(), block)}
	case keyword == "macro_rules":
		return r.one(Definition, c.at(2), s.all)
	case among(keyword, "fn const static struct enum type trait mod"):
		return r.one(Definition, c[1:].without("mut fn").at(0), s.all)
	}
	return r.around(Definition, "", s.all)
}

func rustImports(prefix string, c code, depth int) []Part {
	if list := c.find("{"); list < len(c) && depth < maxDepth {
		var parts []Part
		for _, item := range c.inside(list).items() {
			parts = append(parts, rustImports(prefix+c[:list].joined(), item, depth+1)...)
		}
		return parts
	}
	if name := c.at(len(c) - 1); isName(name) && !among(name, "self _") {
		return []Part{imported(name, prefix+c[:c.find("as")].joined())}
	}
	return nil
}
