package guards

import (
	"path"
	"slices"

	"github.com/flowgate/flowgate/engine/flow"
)

// holders lists the folders above a path that hold a file of a name, the nearest first.
func holders(scope flow.Scope, name, below string) []string {
	var found []string
	folder, inside := scope.World().Resolve(below)
	for inside && name != "" && folder != path.Dir(folder) {
		folder = path.Dir(folder)
		if info := scope.World().Stat(path.Join(folder, name)); info.Exists && !info.IsDir {
			found = append(found, folder)
		}
	}
	return found
}

func filesAbove(scope flow.Scope, name string, paths []string) ([]string, error) {
	found := []string{}
	for _, below := range paths {
		for _, folder := range holders(scope, name, below) {
			found = append(found, path.Join(folder, name))
		}
	}
	slices.Sort(found)
	return slices.Compact(found), nil
}

func foldersWith(scope flow.Scope, name string, paths []string) ([]string, error) {
	found := []string{}
	for _, below := range paths {
		if folders := holders(scope, name, below); folders != nil {
			found = append(found, folders[0])
		}
	}
	slices.Sort(found)
	return slices.Compact(found), nil
}
