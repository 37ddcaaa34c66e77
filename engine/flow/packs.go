package flow

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/yamltree"
)

// Inside the loader each pack is an origin of its own: packMark and its folder.
const packMark = FromPack + " "

// pack is the folder of a pack's origin, relative to the root, or else "".
func (o Origin) pack() string {
	if folder, ok := strings.CutPrefix(string(o), string(packMark)); ok {
		return folder
	}
	return ""
}

// kind is the origin as it is told outside the loader.
func (o Origin) kind() Origin {
	if o.pack() != "" {
		return FromPack
	}
	return o
}

// Packs lists the folders of the project's packs, relative to the root, the
// weakest first. The error tells of a pack that cannot be used, or that this
// flowgate is too old for the config.
func (l Loader) Packs() ([]string, error) {
	load := l.beginWith()
	var folders []string
	for _, origin := range load.packs {
		folders = append(folders, origin.pack())
	}
	return folders, load.report.Err()
}

// origins lists where a name is looked up, the strongest first.
func (l *loading) origins() []Origin {
	origins := slices.Concat([]Origin{FromBuiltin, FromUser}, l.packs, []Origin{FromProject})
	slices.Reverse(origins)
	return origins
}

func (l *loading) originsAfter(origin Origin) []Origin {
	origins := l.origins()
	return origins[slices.Index(origins, origin)+1:]
}

// stacked lists, the weakest first, where a file such as config.yaml may lie: in
// the person's config folder, in each pack and in .flowgate.
func (l *loading) stacked(name string) []address {
	var files []address
	if !l.asFirstRelease {
		files = append(files, within(FromUser, name))
	}
	for _, origin := range l.packs {
		files = append(files, within(origin, name))
	}
	return append(files, within(FromProject, name))
}

// readPacks takes the packs that config files name. They are needed before the
// rest of the config, some of which they supply.
func (l *loading) readPacks(files []address) {
	var tree *yamltree.Node
	for _, a := range files {
		if file := l.file(a); file != nil && file.tree.Is(yamltree.Map) {
			tree = overlay(tree, file.tree.AsMap(slices.DeleteFunc(slices.Clone(file.tree.Entries), func(entry yamltree.Entry) bool {
				return strings.TrimSuffix(entry.Name(), "+") != "packs"
			})...))
		}
	}
	if tree.Get("packs").Is(yamltree.Null) {
		return
	}
	for _, item := range tree.Get("packs").List() {
		written := strings.TrimSpace(item.Text())
		folder := path.Clean(filepath.ToSlash(written))
		switch origin := packMark + Origin(folder); {
		case !item.IsScalar():
		case written == "" || path.IsAbs(folder) || filepath.IsAbs(written) || strings.HasPrefix(folder, "~") || strings.Contains(written, ":"):
			l.report.Causef(item.Pos, "%q cannot name a pack", written).Hintf("give a folder, relative to the project's root; for another repository, add it as a git submodule first")
		case folder == projectDir || slices.Contains(l.packs, origin):
			item.Warnf("%s is already in use", folder).Hintf("remove this entry")
		case l.checkPack(item, origin):
			l.packs = append(l.packs, origin)
		}
	}
}

// checkPack reports whether a pack has anything to supply. To go on without it
// would drop its rules in silence.
func (l *loading) checkPack(item *yamltree.Node, origin Origin) bool {
	has := func(name string) bool {
		file, err := l.open(within(origin, name))
		if err == nil {
			file.Close()
		}
		return err == nil
	}
	parts, folder := []string{configName, "rules.yaml", "flows", "modules", "agents"}, origin.pack()
	switch {
	case slices.ContainsFunc(parts, has):
		return true
	case !has("."):
		l.report.Causef(item.Pos, "the pack %s is missing", folder).
			Hintf("if it is a submodule, run `git submodule update --init`; if not, give its path from the project's root")
	case has(projectDir):
		l.report.Causef(item.Pos, "the pack %s has its files in %s", folder, projectDir).Hintf("write %s", path.Join(folder, projectDir))
	default:
		l.report.Causef(item.Pos, "the pack %s is empty", folder).
			Hintf("if it is a submodule, run `git submodule update --init`; a pack is a folder with any of %s", strings.Join(parts, ", "))
	}
	return false
}

// sharedConfig is what counts of a config file that many projects read.
func sharedConfig(origin Origin, tree *yamltree.Node) *yamltree.Node {
	return tree.AsMap(slices.DeleteFunc(slices.Clone(tree.Entries), func(entry yamltree.Entry) bool {
		switch name := strings.TrimSuffix(entry.Name(), "+"); {
		case name == "packs":
			entry.Key.Errorf("only a project can list packs").Hintf("move this to %s", configFile)
		case origin != FromUser && slices.Contains([]string{"default", "mode", "remind_every", "stop_limit", "keep_runs"}, name):
			entry.Key.Warnf("%s is ignored in a pack, since it is each project's own choice", name).Hintf("set it in %s", configFile)
		default:
			return false
		}
		return true
	})...)
}
