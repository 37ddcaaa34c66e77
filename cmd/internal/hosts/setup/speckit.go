package setup

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/cmd/internal/hosts"
	"github.com/flowgate/flowgate/cmd/internal/hosts/yamledit"
	"github.com/flowgate/flowgate/internal/jsonedit"
)

const (
	extensionID      = "flowgate"
	extensionVersion = "1.0.0"
	extensionDir     = ".specify/extensions/" + extensionID + "/"
	// The agent reads hooks from the first; the `specify` program reads the second.
	extensionHooks    = ".specify/extensions.yml"
	extensionRegistry = ".specify/extensions/.registry"
)

// AddSpecKit plans the spec-kit extension, with its commands for these hosts.
func (p *Plan) AddSpecKit(chosen []*hosts.Host) error {
	if _, err := os.Stat(p.onDisk(".specify")); err != nil {
		p.Notes = append(p.Notes, "found no .specify/ here; the extension is used once `specify init --here` has set up spec-kit")
	}
	if err := p.Install(extensionDir+"extension.yml", []byte(manifest()), "spec-kit extension"); err != nil {
		return err
	}
	for _, s := range stages() {
		if err := p.Install(extensionDir+"commands/"+s.name+".md", []byte(s.markdown()), "spec-kit extension"); err != nil {
			return err
		}
	}
	if err := p.addTemplates(); err != nil {
		return err
	}
	for _, host := range chosen {
		home := commandHomeOf(host)
		_, err := os.Stat(p.onDisk(home.folder + "speckit.implement" + home.suffix))
		plainFiles := err == nil
		for _, s := range stages() {
			name, content := home.render(s, plainFiles)
			if err := p.Install(name, []byte(content), host.Title+"'s command"); err != nil {
				return err
			}
		}
	}
	if err := p.merge(extensionHooks, "hooks into the speckit flow", p.addExtensionHooks); err != nil {
		return err
	}
	return p.merge(extensionRegistry, "registers the extension", func(source string) (string, error) { return register(source, chosen) })
}

func (p *Plan) addTemplates() error {
	return fs.WalkDir(templates, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := templates.ReadFile(name)
		if err != nil {
			return err
		}
		return p.Install(extensionDir+"templates/"+entry.Name(), content, "spec-kit template")
	})
}

// RemoveSpecKit plans to undo AddSpecKit.
func (p *Plan) RemoveSpecKit() error {
	installed := len(p.record.writtenUnder(extensionDir)) > 0
	if err := p.RemoveSpecKitCommands(hosts.All()); err != nil || !installed {
		return err
	}
	if err := p.unmerge(extensionHooks, "hooks into the speckit flow", dropExtensionHooks); err != nil {
		return err
	}
	if err := p.unmerge(extensionRegistry, "the extension's entry", unregister); err != nil {
		return err
	}
	return p.Uninstall(extensionDir, "spec-kit extension")
}

// RemoveSpecKitCommands plans to take the extension's commands from some hosts.
func (p *Plan) RemoveSpecKitCommands(chosen []*hosts.Host) error {
	for _, host := range chosen {
		home := commandHomeOf(host)
		for _, prefix := range []string{home.skills + "speckit-" + extensionID + "-", home.folder + "speckit." + extensionID + "."} {
			if err := p.Uninstall(prefix, host.Title+"'s command"); err != nil {
				return err
			}
		}
	}
	return nil
}

// merge edits a file that spec-kit owns. The record keeps what it was, for as
// long as nobody else has changed it.
func (p *Plan) merge(name, what string, edit func(string) (string, error)) error {
	file, err := p.open(name)
	if err != nil {
		return err
	}
	edited, err := edit(file.text)
	if err != nil {
		return fmt.Errorf("%s:%w; mend that and try again", name, err)
	}
	if edited == file.text {
		return nil
	}
	_, mergedBefore := p.record.Written[name]
	if !mergedBefore && file.exists {
		p.record.Before[name] = original{Text: &file.text}
	}
	if !mergedBefore || p.isUnedited(name, file.bytes(file.text)) {
		p.record.Written[name] = checksum(file.bytes(edited))
	}
	return p.Write(name, file.bytes(edited), what)
}

func (p *Plan) unmerge(name, what string, edit func(string) (string, error)) error {
	file, err := p.open(name)
	if err != nil {
		return err
	}
	before, unedited := p.record.Before[name].Text, p.isUnedited(name, file.bytes(file.text))
	delete(p.record.Before, name)
	delete(p.record.Written, name)
	switch {
	case !file.exists || unedited && before == nil:
		p.Delete(name, what)
		return nil
	case unedited:
		file.text = *before
	}
	// Also of the text from before: a clone without the record may have had the entries.
	edited, err := edit(file.text)
	if err != nil {
		return fmt.Errorf("%s:%w; mend that and try again", name, err)
	}
	return p.Write(name, file.bytes(edited), what)
}

// isOurs matches the extension's entries: its id, or a map that names it.
func isOurs(entry any) bool {
	fields, _ := entry.(map[string]any)
	return entry == extensionID || fields["extension"] == extensionID || fields["id"] == extensionID
}

// addExtensionHooks leaves an entry that is there, which the person may have disabled.
func (p *Plan) addExtensionHooks(source string) (string, error) {
	saved := source // so that a complaint has the line of the file on disk
	add := func(entry string, path ...string) error {
		present, err := yamledit.List(saved, path...)
		if err == nil && !slices.ContainsFunc(present, isOurs) {
			source, err = yamledit.Append(source, entry, path...)
		}
		return err
	}
	if err := add(extensionID, "installed"); err != nil {
		return "", err
	}
	for _, s := range stages() {
		if s.hook == "" {
			continue
		}
		if err := add(fmt.Sprintf("{ extension: %s, enabled: true, %s }", extensionID, s.hookFields()), "hooks", s.hook); err != nil {
			return "", err
		}
	}
	loops, err := yamledit.List(source, "hooks", "before_implement")
	if slices.ContainsFunc(loops, func(entry any) bool {
		fields, _ := entry.(map[string]any)
		return fields["extension"] == "tdd" && fields["enabled"] != false
	}) {
		p.Notes = append(p.Notes, "the tdd extension would run its own loop first; turn it off with `specify extension disable tdd`")
	}
	return source, err
}

func dropExtensionHooks(source string) (string, error) {
	source, err := yamledit.Drop(source, isOurs, "installed")
	for _, s := range stages() {
		if err == nil && s.hook != "" {
			source, err = yamledit.Drop(source, isOurs, "hooks", s.hook)
		}
	}
	return source, err
}

func register(source string, chosen []*hosts.Host) (string, error) {
	registry, err := jsonedit.Parse(source)
	if err != nil {
		return "", err
	}
	add := func(value string, path ...string) {
		if err == nil && registry.Get(path...) == nil {
			err = registry.Add(value, path...)
		}
	}
	add(`"1.0"`, "schema_version")
	add(fmt.Sprintf(`{"version":%q,"source":"local","manifest_hash":"sha256:%x","enabled":true,"priority":10}`,
		extensionVersion, sha256.Sum256([]byte(manifest()))), "extensions", extensionID)
	// By these, `specify extension remove` finds the hosts' files.
	var commands, skills []string
	for _, s := range stages() {
		commands, skills = append(commands, strconv.Quote(s.command())), append(skills, strconv.Quote(s.skillName()))
	}
	add("["+strings.Join(skills, ",")+"]", "extensions", extensionID, "registered_skills")
	for _, host := range chosen {
		add("["+strings.Join(commands, ",")+"]", "extensions", extensionID, "registered_commands", commandHomeOf(host).integration)
	}
	return registry.String(), err
}

func unregister(source string) (string, error) {
	registry, err := jsonedit.Parse(source)
	if err != nil {
		return "", err
	}
	registry.Blanks["extensions"] = "" // spec-kit expects the member, if only empty.
	registry.Delete("extensions", extensionID)
	return registry.String(), nil
}
