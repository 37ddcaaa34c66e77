// Package shell reads shell lines without running them, and writes values into
// them without letting a value become code.
package shell

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Line is what a shell line would do.
type Line struct {
	// Calls are all the commands in it, whether or not their branch is taken.
	Calls []Call
	// Writes is a best effort at the paths that it changes or removes, with
	// slashes, and relative to the folder that the line starts in unless they
	// begin with "/", "~" or a drive. A glob is left as written. A path may be a folder.
	Writes []string
	// PartWrites are written paths of which only the folder is known, such as
	// migrations/$NAME.sql. The rest is as in Call.Words.
	PartWrites []string
	// HiddenWrites is set when it writes a path that only a run could tell.
	HiddenWrites bool
	// Edits are the writes whose text the line spells out, as `cat > FILE <<END` does.
	Edits []Edit
	// Reads are the files that plain readers such as cat are given, in the form of Writes.
	Reads []string
	// Err says that the line did not parse. Calls are then a best effort.
	Err error
	// Unread names the limit that the line is past. Nothing is then known of it.
	Unread error
}

// File is what is at a path before the line runs.
type File struct{ Exists, IsDir bool }

// Parse reads a POSIX line. stat, which may be nil, describes a path of the kind found
// in Writes, and so tells where `cp a b` puts its copy.
func Parse(line string, stat func(path string) File) Line { return POSIX.Parse(line, stat) }

// Words splits a line that is one plain command of literal words.
func Words(line string) ([]string, bool) {
	args := plainCommand(line)
	literal := len(args) > 0
	for _, arg := range args {
		syntax.Walk(arg, func(node syntax.Node) bool {
			switch node.(type) {
			case nil, *syntax.Word, *syntax.Lit, *syntax.SglQuoted, *syntax.DblQuoted:
			default:
				literal = false
			}
			return literal
		})
	}
	if !literal {
		return nil, false
	}
	s := newScope(nil)
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = s.join(arg.Parts, unquoted).text
	}
	return words, true
}

// plainCommand returns the words of a line that has nothing but words.
func plainCommand(line string) []*syntax.Word {
	file, err := parse(line)
	if err != nil || len(file.Stmts) != 1 {
		return nil
	}
	stmt := file.Stmts[0]
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok || len(call.Assigns) > 0 || len(stmt.Redirs) > 0 || stmt.Background || stmt.Negated {
		return nil
	}
	return call.Args
}

// maxRereads bounds the scripts within scripts and the turns of loops that are
// followed, so that no line is slow to read.
const maxRereads = 256

// maxExpanded bounds the bytes taken from variables, since a=$a$a doubles.
const maxExpanded = 1 << 16

// findings is what all scopes of a line share.
type findings struct {
	Line
	stat      func(string) File
	wasRead   map[string]bool
	switches  []branchSwitch
	written   map[string]bool
	made      map[string]bool // folders that the line creates
	functions map[string]bool
	scripts   []string // the text handed to inner shells
	rereads   int
	expanded  int
	steps     int
}

// scope is the state of one shell process.
type scope struct {
	*findings
	dir     word
	earlier []word // folders to go back to
	vars    map[string]word
	piped   []string // the paths that a find just before it in a pipe prints
	// env is what the line gives its commands. Calls share it, so it is replaced and never changed.
	env map[string]string
	// inputFile is the file that the statement in hand reads as its input.
	inputFile string
	launcher  *Call
}

func newScope(stat func(string) File) *scope {
	return &scope{
		findings: &findings{stat: stat, wasRead: map[string]bool{}, written: map[string]bool{}, made: map[string]bool{}, functions: map[string]bool{}},
		dir:      word{text: "."},
		vars:     map[string]word{"HOME": {text: "~"}, "PWD": {text: "."}},
	}
}

func (s *scope) subshell() *scope {
	s.spend(len(s.earlier)+len(s.vars), 0)
	inner := *s
	inner.earlier, inner.vars, inner.piped = slices.Clone(s.earlier), maps.Clone(s.vars), nil
	return &inner
}

func (s *scope) script(source string) {
	file, err := s.parse(source)
	if err != nil {
		s.Err = cmp.Or(s.Err, err)
		s.guess(source)
		return
	}
	s.stmts(file.Stmts)
}

func (s *scope) parse(source string) (*syntax.File, error) {
	if !s.spend(countSigns(source), len(source)) {
		return nil, s.Unread
	}
	file, err := parse(source)
	if limit, ok := errors.AsType[limitError](err); ok {
		s.Unread = limit
	}
	return file, err
}

// innerScript reads text that a command hands to a shell.
func (s *scope) innerScript(source string) {
	s.scripts = append(s.scripts, source)
	if !s.isRereadTooOften(source) {
		s.script(source)
	}
}

// isRereadTooOften counts a script. One past the limit is a call of an unknown program.
func (s *scope) isRereadTooOften(source string) bool {
	if s.rereads++; s.rereads > maxRereads {
		s.Calls = append(s.Calls, Call{Words: []string{source}})
	}
	return s.rereads > maxRereads
}

// guess finds commands in text that is not valid shell. A shell runs the lines
// before a syntax error, and other shells accept what bash does not.
func (s *scope) guess(source string) {
	for line := range strings.Lines(source) {
		if file, err := s.parse(line); err == nil {
			s.stmts(file.Stmts)
			continue
		}
		if s.Unread != nil {
			return
		}
		for _, piece := range strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(";&|()`", r) }) {
			var args []word
			for _, field := range strings.Fields(piece) {
				if len(args) > 0 || !syntax.IsKeyword(field) && !isAssignment(field) {
					args = append(args, word{text: strings.Trim(field, `"'`), unknown: strings.Contains(field, "$")})
				}
			}
			if !s.strayCmdlet(args, "") {
				s.call(args, "")
			}
		}
	}
}

func (s *scope) stmts(stmts []*syntax.Stmt) {
	for _, stmt := range stmts {
		s.stmt(stmt, "")
	}
}

// stmt reads a statement whose standard input is known to be input, or "".
func (s *scope) stmt(stmt *syntax.Stmt, input string) {
	if !s.spend(1, 0) {
		return
	}
	if stmt.Background {
		s = s.subshell()
	}
	defer func(outer string) { s.inputFile = outer }(s.inputFile)
	for _, redirect := range stmt.Redirs {
		s.redirect(redirect)
	}
	s.redirected(stmt)
	if here, ok := s.hereText(stmt); ok {
		input = here.text
	}
	switch cmd := stmt.Cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		s.within(cmd)
		s.simple(cmd, input)
	case *syntax.DeclClause:
		s.within(cmd)
		s.assign(cmd.Args)
		if cmd.Variant.Value == "export" {
			s.export(cmd.Args)
		}
	case *syntax.BinaryCmd:
		if cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll {
			piped, _ := s.output(cmd.X)
			s.subshell().stmt(cmd.X, input)
			reader := s.subshell()
			if reader.piped, reader.inputFile = s.printedByFind(cmd.X), piped.file; piped.file != "" {
				piped.text = ""
			}
			reader.stmt(cmd.Y, piped.text)
		} else {
			s.stmt(cmd.X, "")
			s.stmt(cmd.Y, "")
		}
	case *syntax.Subshell:
		s.subshell().stmts(cmd.Stmts)
	case *syntax.FuncDecl:
		s.subshell().stmt(cmd.Body, "")
		if cmd.Name != nil {
			s.functions[cmd.Name.Value] = true
		}
	case *syntax.ForClause:
		s.loop(cmd)
	default:
		s.within(cmd)
	}
}

// simple reads a command, whose leading assignments hold for it alone.
func (s *scope) simple(cmd *syntax.CallExpr, input string) {
	if len(cmd.Args) == 0 {
		s.assign(cmd.Assigns)
		return
	}
	if len(cmd.Assigns) > 0 {
		defer func(outer map[string]string) { s.env = outer }(s.env)
		s.export(cmd.Assigns)
	}
	if words := s.fields(cmd.Args); !s.strayCmdlet(words, input) {
		s.call(words, input)
	}
}

func (s *scope) export(assigns []*syntax.Assign) {
	for _, assign := range assigns {
		switch {
		case assign.Name == nil:
		case assign.Value != nil:
			s.setEnv(assign.Name.Value, s.join(assign.Value.Parts, unquoted).text)
		case assign.Naked:
			s.setEnv(assign.Name.Value, s.vars[assign.Name.Value].text)
		default:
			s.setEnv(assign.Name.Value, "")
		}
	}
}

func (s *scope) setEnv(name, value string) {
	if s.spend(len(s.env), 0) {
		env := map[string]string{}
		maps.Copy(env, s.env)
		env[name], s.env = value, env
	}
}

// within reads the statements and substitutions anywhere inside a node.
func (s *scope) within(node syntax.Node) {
	syntax.Walk(node, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			s.stmt(node, "")
		case *syntax.CmdSubst:
			s.subshell().stmts(node.Stmts)
		case *syntax.ProcSubst:
			s.subshell().stmts(node.Stmts)
		default:
			return true
		}
		return false
	})
}

func (s *scope) loop(loop *syntax.ForClause) {
	s.within(loop.Loop)
	if over, ok := loop.Loop.(*syntax.WordIter); ok {
		items := s.fields(over.Items)
		if len(items) > 0 && s.rereads+len(items) <= maxRereads/2 {
			s.rereads += len(items)
			for _, item := range items {
				s.vars[over.Name.Value] = item
				s.stmts(loop.Do)
			}
			return
		}
		delete(s.vars, over.Name.Value)
	}
	s.stmts(loop.Do)
}

func (s *scope) assign(assigns []*syntax.Assign) {
	for _, assign := range assigns {
		if assign.Name == nil || assign.Naked {
			continue
		}
		if assign.Value != nil && !assign.Append && assign.Index == nil {
			s.vars[assign.Name.Value] = s.join(assign.Value.Parts, unquoted)
		} else {
			delete(s.vars, assign.Name.Value)
		}
	}
}

func (s *scope) redirect(redirect *syntax.Redirect) {
	s.within(redirect)
	target := s.join(redirect.Word.Parts, unquoted)
	switch redirect.Op {
	case syntax.RdrOut, syntax.AppOut, syntax.RdrInOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll:
		s.write(target)
	case syntax.RdrIn:
		s.read(target)
		s.inputFile = s.resolve(target).text
	case syntax.DplOut:
		if strings.Trim(target.text, "0123456789-") != "" {
			s.write(target)
		}
	}
}

// resolve gives a path as seen from the folder that the line starts in.
func (s *scope) resolve(name word) word {
	if !s.spend(len(s.dir.text)/8, len(name.text)) {
		return word{unknown: true}
	}
	if isRooted(name.text) {
		return word{text: clean(name.text), unknown: name.unknown}
	}
	if s.dir.text != "." && s.dir.text != "" {
		name.text = s.dir.text + "/" + name.text
	}
	return word{text: clean(name.text), unknown: name.unknown || s.dir.unknown}
}

func isRooted(name string) bool {
	return strings.HasPrefix(name, "/") || strings.HasPrefix(name, "~") || hasDrive(name)
}

// look describes a path, if anything can be known of it.
func (s *scope) look(name word) File {
	if full := s.resolve(name); !full.unknown && s.stat != nil {
		return s.stat(full.text)
	}
	return File{}
}

func (s *scope) write(names ...word) {
	for _, name := range names {
		full := s.resolve(name)
		if known, _, _ := strings.Cut(name.text, "$"); full.unknown && !s.dir.unknown && strings.Contains(known, "/") {
			s.PartWrites = append(s.PartWrites, full.text)
		}
		s.HiddenWrites = s.HiddenWrites || full.unknown
		if name.text == "" || full.unknown || strings.HasPrefix(full.text, "/dev/") || s.written[full.text] {
			continue
		}
		s.written[full.text] = true
		s.Writes = append(s.Writes, full.text)
	}
}
