package replay

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/conventional"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/sessionlog"
	"github.com/flowgate/flowgate/internal/shell"
)

// effect is what a tool call does to the project, by project paths.
type effect struct {
	writes []string
	edits  []engine.Edit
	// commands are those of a shell line, and branch the one that it ends on, if it switches.
	commands []shell.Call
	branch   string
	switches bool
	isPatch  bool
	// everywhere holds the old texts of the edits that replace every occurrence.
	everywhere []string
}

func (p *project) effectOf(event engine.Event) effect {
	e := effect{isPatch: event.Tool == "apply_patch"}
	writes, edits := event.Writes, event.Edits
	if event.Command != "" {
		// A call at the end shows which branch the line leaves checked out.
		line := shell.Dialect(event.Shell).Parse(event.Command+"\necho", func(name string) shell.File {
			resolved, _ := p.place(name)
			info := p.Stat(resolved)
			return shell.File{Exists: info.Exists, IsDir: info.IsDir}
		})
		if last := len(line.Calls) - 1; last >= 0 {
			e.branch, e.switches = line.Calls[last].Branch, line.Calls[last].Switched
		}
		writes, e.commands = line.Writes, line.Calls
		for _, edit := range line.Edits {
			edits = append(edits, engine.Edit(edit))
		}
	}
	if len(event.Edits) > 0 {
		e.everywhere = replacedEverywhere(event.Input)
	}
	for _, name := range writes {
		resolved, inside := p.place(name)
		switch {
		case !inside:
		case event.Command != "" && strings.ContainsAny(resolved, "*?"):
			matches, _ := p.Glob(resolved) // A pattern that cannot be followed changes nothing that is known.
			e.writes = append(e.writes, matches...)
		default:
			e.writes = append(e.writes, resolved)
		}
	}
	for _, edit := range edits {
		if edit.Path, _ = p.place(edit.Path); slices.Contains(e.writes, edit.Path) {
			e.edits = append(e.edits, edit)
		}
	}
	return e
}

func replacedEverywhere(input json.RawMessage) (olds []string) {
	type edit struct {
		Old string `json:"old_string"`
		All bool   `json:"replace_all"`
	}
	var call struct {
		edit
		Edits []edit `json:"edits"`
	}
	_ = json.Unmarshal(input, &call) // A tool of another shape replaces once.
	for _, one := range append(call.Edits, call.edit) {
		if one.All {
			olds = append(olds, one.Old)
		}
	}
	return olds
}

// happened reports whether a call is taken to have made its changes. A shell
// line that fails has as a rule done its writing by then, and fails in a test.
func (e effect) happened(result sessionlog.Result) bool {
	return !result.Denied && (!result.Failed || len(e.commands) > 0)
}

// place is Resolve for a path that may begin with ~, and that is no part of flowgate's state.
func (p *project) place(name string) (string, bool) {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		name = p.Env("HOME") + "/" + rest
	}
	resolved, inside := p.Resolve(name)
	return resolved, inside && resolved != "." && !world.IsPrivate(resolved)
}

// foresee sets the files that a call is about to edit as they stood then.
// Today's text is no guide, since it may have that very edit in it.
func (p *project) foresee(e effect, result sessionlog.Result) {
	if !e.happened(result) {
		return
	}
	for _, edit := range e.edits {
		switch isDeletion := e.isPatch && edit.Whole && edit.New == ""; {
		case result.Original != "":
			p.learn(edit.Path, true, result.Original, true)
		case p.files[edit.Path] != nil:
		case isDeletion:
			p.doomed(edit.Path)
		case result.Existed, edit.Old != "", !edit.Whole && p.Stat(edit.Path).Exists:
			p.learn(edit.Path, true, "", false)
		default:
			p.learn(edit.Path, false, "", true)
		}
	}
}

// apply carries out a call that has happened.
func (p *project) apply(e effect, result sessionlog.Result) {
	p.foresee(e, result)
	unexplained := slices.DeleteFunc(slices.Clone(e.writes), func(name string) bool {
		return slices.ContainsFunc(e.edits, func(edit engine.Edit) bool { return edit.Path == name })
	})
	if e.isPatch && len(unexplained) > 0 {
		unexplained = p.moveInPatch(e, unexplained)
	}
	for _, edit := range e.edits {
		switch f := p.files[edit.Path]; {
		case e.isPatch && edit.Whole && edit.New == "":
			p.remove(f)
		case edit.Whole:
			p.rewrite(f, edit.New)
		case slices.Contains(e.everywhere, edit.Old):
			p.replaceAll(f, edit.Old, edit.New)
		default:
			p.replace(f, edit.Old, edit.New)
		}
	}
	// A write that the line does not spell out comes ahead of its git commands, as a formatter's does.
	explained := map[string]bool{}
	for _, command := range e.commands {
		for _, name := range p.pathsOf(command) {
			explained[name] = explained[name] || isRemoval(command) || isMove(command) || isDiscard(command)
		}
	}
	for _, name := range unexplained {
		if !explained[name] && !p.Stat(name).IsDir {
			p.touch(p.met(name))
		}
	}
	for i, command := range e.commands {
		// Where nothing of note follows a git command, it is the one that failed.
		if !result.Failed || command.Program() != "git" || slices.ContainsFunc(e.commands[i+1:], mayFail) {
			p.applyCommand(command)
		}
	}
	switch {
	case !e.switches, result.Failed && !slices.ContainsFunc(e.commands[1:], mayFail):
	case e.branch == shell.PreviousBranch:
		p.switchTo(p.previous)
	default:
		p.switchTo(e.branch)
	}
}

// moveInPatch finds the files that a patch moves: their edits have the new path,
// which follows the old one. It returns the paths that are still unexplained.
func (p *project) moveInPatch(e effect, unexplained []string) []string {
	for i, name := range e.writes[:len(e.writes)-1] {
		if target := e.writes[i+1]; slices.Contains(unexplained, name) {
			if f := p.files[target]; f != nil && len(f.changes) == 0 {
				f.exists = false
			}
			p.move(name, target)
			unexplained = slices.DeleteFunc(unexplained, func(other string) bool { return other == name || other == target })
		}
	}
	return unexplained
}

// met gives a file that a call names. One that is new to the session is taken to have been there.
func (p *project) met(name string) *file {
	if f := p.files[name]; f != nil {
		return f
	}
	return p.learn(name, true, "", false)
}

// doomed is met for a file that is about to go. If it is still there today, that tells what it held.
func (p *project) doomed(name string) *file {
	if p.files[name] == nil {
		if text, err := p.today.ReadFile(name); err == nil {
			return p.learn(name, true, string(text), true)
		}
	}
	return p.met(name)
}

func (p *project) move(from, to string) {
	source, target := p.met(from), p.files[to]
	if target == nil {
		target = p.learn(to, false, "", true)
	}
	if from != to && source.exists {
		isWhole := source.isWhole
		p.rewrite(target, source.text)
		target.isWhole = isWhole
		p.remove(source)
	}
}

func mayFail(command shell.Call) bool {
	return command.Program() == "git" || command.Effect() != shell.NoEffect
}

func isRemoval(command shell.Call) bool {
	return command.Program() == "rm" || command.Program() == "unlink" || command.Matches("git rm") && !command.Matches("git rm --cached")
}

func isMove(command shell.Call) bool { return command.Program() == "mv" || command.Matches("git mv") }

func isDiscard(command shell.Call) bool {
	_, discards := command.Discard()
	return discards
}

// pathsOf gives a command's operands as project paths, with "" for one outside.
func (p *project) pathsOf(command shell.Call) []string {
	given := command.Paths()
	if command.Program() == "git" && len(given) > 0 {
		given = given[1:]
	}
	var paths []string
	for _, name := range given {
		resolved, inside := p.place(name)
		switch {
		case !inside || strings.Contains(name, "$"):
			paths = append(paths, "")
		case strings.ContainsAny(resolved, "*?"):
			matches, _ := p.Glob(resolved) // As in effectOf.
			paths = append(paths, matches...)
		default:
			paths = append(paths, resolved)
		}
	}
	return paths
}

func (p *project) applyCommand(command shell.Call) {
	switch {
	case isRemoval(command):
		for _, name := range p.pathsOf(command) {
			p.removeAll(name)
		}
	case isMove(command):
		p.moveAll(p.pathsOf(command))
	case command.Program() == "git":
		if _, inside := p.Resolve(command.Workplace()); inside {
			p.applyGit(command)
		}
	}
}

func (p *project) removeAll(name string) {
	names := p.inFolder(name)
	if name != "" && len(names) == 0 && !p.Stat(name).IsDir {
		names = []string{name}
	}
	for _, name := range names {
		if f := p.doomed(name); f.exists {
			p.remove(f)
		}
	}
	if p.folders[name] {
		maps.DeleteFunc(p.folders, func(folder string, _ bool) bool { return strings.HasPrefix(folder+"/", name+"/") })
	}
}

func (p *project) moveAll(paths []string) {
	if len(paths) < 2 {
		return
	}
	sources, last := paths[:len(paths)-1], paths[len(paths)-1]
	for _, source := range sources {
		target := last
		if len(sources) > 1 || p.Stat(last).IsDir && !p.Stat(source).IsDir {
			target = path.Join(last, path.Base(source))
		}
		switch inner := p.inFolder(source); {
		case last == "":
			p.removeAll(source)
		case source == "":
			if !p.Stat(last).IsDir {
				p.touch(p.met(last))
			}
		case len(inner) == 0:
			p.move(source, target)
		default:
			for _, name := range inner {
				p.move(name, target+strings.TrimPrefix(name, source))
			}
		}
	}
}

func (p *project) applyGit(command shell.Call) {
	switch discard, discards := command.Discard(); {
	case command.Matches("git commit"):
		p.commit(command)
	case command.Matches("git push"):
		for i := range p.commits {
			p.commits[i].Pushed = true
		}
	case discards:
		for _, name := range p.uncommittedIn(discard.Folder, discard.Pathspecs) {
			if f := p.files[name]; discard.Unstaged && f.existedAt(p.committed()) || discard.Untracked && !f.existedAt(p.committed()) {
				p.restore(f, p.committed())
			}
		}
	}
}

func (p *project) commit(command shell.Call) {
	message := command.Message(func(name string) string {
		if resolved, inside := p.place(name); inside && p.files[resolved] != nil {
			return p.files[resolved].text
		}
		return ""
	})
	made := world.Commit{Own: true, Files: p.changedSince(p.committed())}
	made.Subject, made.Body, _ = strings.Cut(message, "\n")
	if last := len(p.commits) - 1; last >= 0 && command.Matches("git commit --amend") {
		old := p.commits[last]
		made.Files, p.commits = append(glob.Outside(old.Files, made.Files), made.Files...), p.commits[:last]
		if slices.Sort(made.Files); message == "" {
			made.Subject, made.Body = old.Subject, old.Body
		}
	}
	p.advance(nil)
	made.SHA, made.Body = sha(p.now), strings.TrimSpace(made.Body)
	made.Type, made.Scope = conventional.Parse(made.Subject)
	p.commits = append(p.commits, commit{made, p.now})
}
