package flow

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow/internal/exprcheck"
	"github.com/flowgate/flowgate/internal/diag"
	"github.com/flowgate/flowgate/internal/text"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// maxNesting limits both a chain of `extends` and flows inside flows.
const maxNesting = 16

// Loader finds flows and the config of one project, and checks them.
type Loader struct {
	Library *Library
	// Root is the project's folder. It need not hold a .flowgate folder.
	Root string
	// UserDir is the person's own config folder, with flows in its "flows"
	// folder, modules in "modules", and a config.yaml that lies under the
	// project's. It may be empty.
	UserDir string
	// Builtin holds NAME.yaml for each built-in flow, modules/NAME.yaml for each
	// module, and below released/N the same for the Nth release. It may be nil.
	Builtin fs.FS
	// Committed, if set, has the project's files in place of Root. Nothing that
	// is the person's own is read from it.
	Committed fs.FS

	// Untrusted lets the project only add to the person's own rules: it cannot change what they name, nor set
	// the config's mode or stop_limit.
	Untrusted bool

	// asFirstRelease leaves out the files that the first release did not look for.
	asFirstRelease bool
}

// Config reads the project's config. A file that is missing says nothing.
func (l Loader) Config() (Config, error) {
	load := l.begin()
	return load.config.Config, load.report.Err()
}

// Load reads a flow, given its name or the path of its file, with the flows
// nested in it and the config. The error lists every problem that was found.
func (l Loader) Load(name string) (*Program, error) {
	return l.settle(building(name)).program(name)
}

// building is the work of building one flow. Whoever uses the loading finds the
// flow again, and reports it if there is none.
func building(name string) func(*loading) {
	return func(load *loading) {
		if file, err := load.find(name); err == nil {
			load.build(file)
		}
	}
}

// Reload loads again what a program was loaded from: the person's files as they
// now are, and the built-ins as they were then.
func (l Loader) Reload(p *Program) (*Program, error) {
	l, err := l.withBuiltinsOf(p)
	if err != nil {
		return nil, err
	}
	request := p.request
	if IsPath(request) && !filepath.IsAbs(request) {
		if request, err = filepath.Abs(filepath.Join(l.Root, request)); err != nil {
			return nil, err
		}
	}
	load := l.begin()
	load.fallback = p.fallback
	building(request)(load)
	return load.program(request)
}

// Bare is a program of the config and one flow that declares nothing, in which
// to evaluate an expression when there is no run.
func (l Loader) Bare() (*Program, error) {
	config, err := l.Config()
	if err != nil {
		return nil, err
	}
	return &Program{Config: config, Library: l.Library, flows: map[string]func() *Flow{"": ready(&Flow{})}}, nil
}

// loading is one pass over the files: each is read and parsed once.
type loading struct {
	Loader
	report  *diag.Report
	checker *exprcheck.Checker
	config  configuration
	// packs are in the config's order, the weakest first.
	packs  []Origin
	inputs []input
	files  map[address]*sourceFile
	// units holds the flows met so far, and nesting those being read now.
	units   map[string]*unit
	nesting []string
	// ruleSets are the files of rules that were read.
	ruleSets []*sourceFile
	// personsRules is the tree of the person's own rules, while an untrusted project's are laid over it.
	personsRules *yamltree.Node

	fallback         fallback
	fallbackWarnings []Diagnostic
	lostOverrides    []Diagnostic
	// suspects are the flows whose frozen text might mend the problems so far.
	// blamed counts the problems that a flow has been found for.
	suspects []suspect
	blamed   int
}

// sourceFile is one file as written.
type sourceFile struct {
	address
	data []byte
	// tree is nil when the file could not be read, which has been reported.
	tree *yamltree.Node
	// name is the flow's, and request is what finds this file again.
	name, request string
	// release is set for the frozen text of a built-in.
	release int
	// usesRelease is, for a module, the release of the built-in modules that it names.
	usesRelease int
}

func (f *sourceFile) isCurrent() bool { return f.origin == FromBuiltin && f.release == 0 }

func (l Loader) newLoading(report *diag.Report) *loading {
	return &loading{Loader: l, report: report, files: map[address]*sourceFile{}, units: map[string]*unit{}}
}

// begin reads the project's whole config.
func (l Loader) begin() *loading {
	load := l.newLoading(&diag.Report{})
	load.readPacks([]address{{FromProject, configFile}, {FromProject, localConfigFile}})
	load.readConfig(load.configFiles())
	load.config.errors = load.report.Errors()
	return load
}

// beginWith reads only the given config files. Of the project's config it keeps
// the packs, and the errors with which no name can be looked up safely.
func (l Loader) beginWith(config ...address) *loading {
	project := l.begin()
	load := l.newLoading(project.report.Causes())
	load.packs = project.packs
	load.readConfig(config)
	load.config.errors = load.report.Errors()
	return load
}

func (l *loading) expressionChecker() *exprcheck.Checker {
	if l.checker == nil {
		l.checker = newChecker(l.Library)
	}
	return l.checker
}

// file returns nil where there is none.
func (l *loading) file(a address) *sourceFile {
	if file, seen := l.files[a]; seen {
		return file
	}
	data, err := l.read(a)
	// A frozen text cannot change.
	if a.origin != FromBuiltin || !strings.HasPrefix(a.path, releasedDir) {
		l.inputs = append(l.inputs, input{a, sumOf(data, err)})
	}
	file := &sourceFile{address: a, data: data}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		file = nil
	case err != nil:
		l.report.Errorf(diag.Start(l.label(a)), "cannot read the file: %v", errors.Unwrap(err))
	default:
		file.tree = yamltree.Parse(l.label(a), data, l.report)
	}
	l.files[a] = file
	return file
}

// lookUp finds a named flow in the first of the origins that has it.
func (l *loading) lookUp(name string, among []Origin) *sourceFile {
	if !isName(name, "-.") {
		return nil
	}
	for _, origin := range among {
		if file := l.file(flowAddress(origin, name)); file != nil {
			file.name, file.request = name, name
			return l.frozen(file, l.fallback.releaseOf(name))
		}
	}
	return nil
}

// find finds the flow that a person asked for.
func (l *loading) find(request string) (*sourceFile, error) {
	if !IsPath(request) {
		if file := l.lookUp(request, l.origins()); file != nil {
			return file, nil
		}
		return nil, l.missing(request)
	}
	a := l.addressOf(request)
	if _, err := l.read(a); err != nil {
		return nil, err
	}
	file := l.file(a)
	if file == nil {
		return nil, fmt.Errorf("cannot read %s: %w", request, fs.ErrNotExist)
	}
	file.name, file.request = strings.TrimSuffix(filepath.Base(a.path), filepath.Ext(a.path)), l.label(a)
	if name := file.tree.Get("name"); name.IsScalar() && a != flowAddress(a.origin, file.name) {
		file.name = name.Scalar
	}
	return file, nil
}

// missing points at the config if that is what names the flow.
func (l *loading) missing(name string) error {
	if err := l.report.Causes().Err(); err != nil {
		return err
	}
	if name == "" || name != l.config.Default {
		return l.unknownFlow(name)
	}
	l.noSuchFlow(l.config.tree.Get("default"))
	return l.report.Err()
}

func (l *loading) unknownFlow(name string) error {
	message := fmt.Sprintf("no flow named %q", name)
	names := l.flowNames()
	if hint := l.misnamed(name); hint != "" {
		message += "; " + hint
	} else if nearest := text.Nearest(name, names); nearest != "" {
		message += fmt.Sprintf("; did you mean %q?", nearest)
	}
	if len(names) > 0 {
		message += "\n  flows: " + text.List(names, 40)
	}
	return errors.New(message)
}

// misnamed tells of a file that would be the flow but for how it is named.
func (l *loading) misnamed(name string) string {
	if !isName(name, "-.") && slices.Contains(l.flowNames(), name) {
		return fmt.Sprintf("rename %s%s: a flow's name has only letters, digits, _, - and .", name, extension)
	}
	if !slices.Contains(l.fileNames(flowFolder(FromProject)), name+".yml") {
		return ""
	}
	return fmt.Sprintf("rename %s/%s.yml to %s%s", flowsDir, name, name, extension)
}

// referred finds the flow that a node of another file names.
func (l *loading) referred(node *yamltree.Node, among []Origin) *sourceFile {
	name := literal(node)
	if name == "" {
		return nil
	}
	file := l.lookUp(name, among)
	if file == nil {
		l.noSuchFlow(node)
	}
	return file
}

func (l *loading) noSuchFlow(node *yamltree.Node) {
	problem := node.Errorf("no flow named %q", node.Scalar)
	names := l.flowNames()
	switch problem.Hint = l.misnamed(node.Scalar); {
	case problem.Hint != "":
	case IsPath(node.Scalar):
		problem.Hintf("give a flow's name, not a path: NAME is %s/NAME%s", flowsDir, extension)
	case slices.Contains(names, node.Scalar):
		problem.Hintf("a flow that extends its own name needs one of that name in a pack, in your config folder or among the built-ins")
	default:
		problem.Suggest(node.Scalar, names)
	}
}

func (l *loading) program(request string) (*Program, error) {
	file, err := l.find(request)
	if err != nil {
		return nil, err
	}
	if err := l.report.Err(); err != nil {
		return nil, err
	}
	p := &Program{
		Root: file.name, Config: l.config.Config, Library: l.Library,
		flows: map[string]func() *Flow{}, request: file.request, inputs: l.inputs, sources: l.sources(), fallback: l.fallback,
	}
	for name, unit := range l.units {
		p.flows[name] = ready(unit.flow)
	}
	return p, nil
}

// nested builds the flow that a state runs. It returns nil if there is none to
// check the state against.
func (l *loading) nested(node *yamltree.Node) *unit {
	if first := slices.Index(l.nesting, node.Scalar); first >= 0 {
		node.Errorf("flows run each other in a cycle: %s", arrows(l.nesting[first:], node.Scalar)).
			Hintf("to repeat a flow, go back to the state that runs it")
		return nil
	}
	child, built := l.units[node.Scalar]
	height := 1
	if child != nil {
		height = child.height
	}
	if len(l.nesting)+height > maxNesting {
		node.Errorf("flows are nested deeper than the limit of %d", maxNesting)
		return nil
	}
	if built {
		return child
	}
	file := l.referred(node, l.origins())
	if file == nil {
		return nil
	}
	return l.build(file)
}

func arrows(path []string, last string) string {
	return strings.Join(append(slices.Clone(path), last), " -> ")
}
