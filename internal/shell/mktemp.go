package shell

import "path"

// freshName stands in a path for the name that mktemp makes up.
const freshName = "$(mktemp)"

// mktemp gives the path that mktemp prints. The system's temporary folder is
// called /tmp, wherever it is.
func (s *scope) mktemp(words []word) word {
	args := grammar{valued: "-p --suffix"}.read(words)
	var folder word
	if given := args.values("-p --tmpdir"); len(given) > 0 && given[0].text != "" {
		folder = given[0]
	} else if len(args.operands) == 0 || args.has("-t -p --tmpdir") {
		return word{text: "/tmp/" + freshName}
	} else {
		folder.text = path.Dir(args.operands[0].text)
	}
	return word{text: path.Join(folder.text, freshName), unknown: true}
}
