package world

import (
	"errors"
	"path"
	"path/filepath"
)

// ErrNotAllowed is what Command, Tests and Run wrap in a project whose commands the person has not allowed.
var ErrNotAllowed = errors.New("flowgate runs no command of this project until the person has sent `flowgate allow`")

// KeptProjectsDir, in the person's state folder, has the state of projects that have no .flowgate.
const KeptProjectsDir = "projects"

// PersonalStateDir gives the person's state folder, with slashes, from
// XDG_STATE_HOME and their home folder. With neither it is "".
func PersonalStateDir(stateHome, home string) string {
	switch {
	case filepath.IsAbs(stateHome):
		return path.Join(filepath.ToSlash(stateHome), "flowgate")
	case home != "":
		return path.Join(filepath.ToSlash(home), ".local/state/flowgate")
	}
	return ""
}
