package cli

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/urfave/cli/v2"
)

// normalize rewrites arguments as "COMMAND FLAGS -- OPERANDS". urfave/cli takes
// a flag after an operand for an operand, so `fire x --dry-run` would run for real.
func normalize(program *cli.App, args []string) (normal []string, command string) {
	var flags, operands []string
	known := program.Flags
	for i := 0; i < len(args); i++ {
		switch word := args[i]; {
		case word == "--":
			operands, i = append(operands, args[i+1:]...), len(args)
		case !isFlag(word):
			operands = append(operands, word)
		case takesValue(known, word) && i+1 < len(args):
			flags = append(flags, word, args[i+1])
			i++
		case takesValue(known, word):
			// Left last, so that it is reported and does not swallow the "--".
			return append(operands[:min(len(operands), 1)], word), firstOf(operands)
		default:
			flags = append(flags, word)
		}
		if found := program.Command(firstOf(operands)); found != nil {
			known = found.Flags
		}
	}
	if program.Command(firstOf(operands)) == nil {
		return append(flags, operands...), ""
	}
	if slices.Contains(flags, "--help") || slices.Contains(flags, "-h") {
		return []string{operands[0], "--help"}, operands[0]
	}
	return slices.Concat(operands[:1], flags, []string{"--"}, operands[1:]), operands[0]
}

func firstOf(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return words[0]
}

// isFlag leaves text such as "-1" or "- a list?" to be an operand.
func isFlag(word string) bool {
	name, _, _ := strings.Cut(strings.TrimLeft(word, "-"), "=")
	return strings.HasPrefix(word, "-") && name != "" && unicode.IsLetter(rune(name[0])) && !strings.ContainsAny(name, " (")
}

func takesValue(flags []cli.Flag, word string) bool {
	for _, flag := range flags {
		if slices.Contains(flag.Names(), strings.TrimLeft(word, "-")) {
			described, ok := flag.(cli.DocGenerationFlag)
			return ok && described.TakesValue()
		}
	}
	return false
}

// usageError keeps urfave/cli from printing help where a host reads the reply.
func usageError(c *cli.Context, err error, _ bool) error {
	return fmt.Errorf("%w; see `%s --help`", err, c.Command.HelpName)
}

// anyNumber is no upper bound for wantOperands.
const anyNumber = -1

// wantOperands checks how many operands a command was given.
func wantOperands(c *cli.Context, least, most int) error {
	if c.NArg() >= least && (most == anyNumber || c.NArg() <= most) {
		return nil
	}
	return fmt.Errorf("usage: %s", strings.TrimSpace(c.Command.HelpName+" "+c.Command.ArgsUsage))
}

// assignments reads operands of the form name=value.
func assignments(operands []string) (map[string]any, error) {
	values := map[string]any{}
	for _, operand := range operands {
		name, value, ok := strings.Cut(operand, "=")
		if !ok || name == "" {
			return nil, fmt.Errorf("%q is not of the form name=value; put a value with spaces in quotes", operand)
		}
		if _, repeated := values[name]; repeated {
			return nil, fmt.Errorf("%s is given twice; write a list as %s=a,b", name, name)
		}
		values[name] = value
	}
	return values, nil
}
