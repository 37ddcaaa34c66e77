package shell

import (
	"slices"
	"strings"
)

// option is "-f" or "--force", with its value if it has one.
type option struct {
	name     string
	value    word
	hasValue bool
}

// arguments are a command's words after the program.
type arguments struct {
	options  []option
	operands []word
	// beforeDashes counts the operands before "--", or is -1 with no "--".
	beforeDashes int
}

// grammar is how a program reads its arguments.
type grammar struct {
	// valued lists, with spaces between, the options that take a value.
	valued string
	// attached lists the short options that take only the rest of their word.
	attached string
	// wordOptions means that -race is one option and not four.
	wordOptions bool
	// leading means that the options end at the first operand.
	leading bool
}

// and is the grammar with what another knows.
func (g grammar) and(other grammar) grammar {
	g.valued, g.wordOptions = g.valued+" "+other.valued, g.wordOptions || other.wordOptions
	return g
}

func among(name, list string) bool {
	for item := range strings.FieldsSeq(list) {
		if item == name {
			return true
		}
	}
	return false
}

func (g grammar) read(words []word) arguments {
	args := arguments{beforeDashes: -1}
	for len(words) > 0 {
		first := words[0]
		switch {
		case first.text == "--":
			args.beforeDashes = len(args.operands)
			args.operands = append(args.operands, words[1:]...)
			return args
		case len(first.text) > 1 && first.text[0] == '-':
			args.options = append(args.options, g.split(first)...)
			if last := &args.options[len(args.options)-1]; !last.hasValue && len(words) > 1 && among(last.name, g.valued) {
				words = words[1:]
				last.value, last.hasValue = words[0], true
			}
		case g.leading:
			args.operands = words
			return args
		default:
			args.operands = append(args.operands, first)
		}
		words = words[1:]
	}
	return args
}

// split returns the one or more options in a word that begins with a dash.
func (g grammar) split(w word) []option {
	if g.wordOptions || strings.HasPrefix(w.text, "--") {
		name, value, hasValue := strings.Cut(w.text, "=")
		if g.wordOptions {
			name = "-" + strings.TrimLeft(name, "-")
		}
		return []option{{name: name, value: w.with(value), hasValue: hasValue}}
	}
	var options []option
	for i := 1; i < len(w.text); i++ {
		name, rest := "-"+w.text[i:i+1], w.text[i+1:]
		if rest != "" && (among(name, g.valued) || among(name, g.attached) || name == "-$" || rest[0] == '=') {
			return append(options, option{name: name, value: w.with(strings.TrimPrefix(rest, "=")), hasValue: true})
		}
		options = append(options, option{name: name})
	}
	return options
}

// has reports whether one of the options named, with spaces between, is given.
func (a arguments) has(names string) bool {
	return slices.ContainsFunc(a.options, func(o option) bool { return among(o.name, names) })
}

// values returns the values given to the options named.
func (a arguments) values(names string) []word {
	var values []word
	for _, o := range a.options {
		if o.hasValue && among(o.name, names) {
			values = append(values, o.value)
		}
	}
	return values
}

// grammarOf knows enough of common programs to tell an option's value from an
// operand. An unknown program's options are taken to have none.
func grammarOf(program string) grammar {
	switch program {
	case "git":
		return grammar{valued: "-C -c --git-dir --work-tree --namespace --config-env", leading: true}
	case "git commit", "git tag", "git merge", "git stash":
		return grammar{valued: "-m --message -F --file --trailer --author --date", attached: "-u -S"}
	case "git push":
		return grammar{valued: "-o --push-option --repo"}
	case "git clean":
		return grammar{valued: "-e --exclude"}
	case "git restore":
		return grammar{valued: "-s --source"}
	case "git checkout":
		return grammar{valued: "-b -B --orphan"}
	case "git switch":
		return grammar{valued: "-c -C --create --force-create --orphan"}
	case "git apply":
		return grammar{valued: "-p --directory"}
	case "flowgate", "flowgate-view":
		return grammar{valued: "-C -run -format -host -flow -out -port -since -older-than -examples", wordOptions: true}
	case "go":
		return grammar{valued: "-C", wordOptions: true}
	case "find", "terraform", "tofu", "java", "xcodebuild", "ffmpeg", "openssl":
		return grammar{wordOptions: true}
	case "gh":
		return grammar{valued: "-R --repo -t --title -b --body -F --body-file"}
	case "npm":
		return grammar{valued: "-C --prefix -w --workspace --registry --loglevel"}
	case "pnpm", "yarn", "bun":
		return grammar{valued: "-C --dir --cwd -F --filter --registry"}
	case "cargo":
		return grammar{valued: "-C -Z --config --color --manifest-path -p --package"}
	case "uv", "poetry":
		return grammar{valued: "-C --directory --project --python --with"}
	case "make":
		return grammar{valued: "-C --directory -f --file -I", attached: "-j"}
	case "docker", "podman":
		return grammar{valued: "-H --host --context --config --log-level"}
	case "kubectl", "helm", "oc":
		return grammar{valued: "-n --namespace --context --kube-context --kubeconfig --cluster --user --server"}
	case "aws", "gcloud":
		return grammar{valued: "--profile --region --output --endpoint-url --project --account"}
	case "sed", "gsed":
		return grammar{valued: "-e --expression -f --file", attached: "-i"}
	case "perl", "ruby":
		return grammar{valued: "-e -E -I", attached: "-i -M -m -F -x"}
	case "cp", "mv", "ln":
		return grammar{valued: "-t --target-directory -S --suffix"}
	case "install":
		return grammar{valued: "-t --target-directory -S --suffix -m --mode -o --owner -g --group"}
	case "touch":
		return grammar{valued: "-d --date -r --reference -t"}
	case "truncate":
		return grammar{valued: "-s --size -r --reference"}
	case "mkdir":
		return grammar{valued: "-m --mode"}
	case "patch":
		return grammar{valued: "-p --strip -d --directory -i --input -o --output -r -F"}
	}
	return grammar{}
}
