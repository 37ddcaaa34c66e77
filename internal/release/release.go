// Package release tells which version of flowgate is running.
package release

import (
	"cmp"
	"runtime/debug"
	"strings"

	"golang.org/x/mod/semver"
)

const module = "github.com/flowgate/flowgate"

// linked is set by the linker in the archives.
var linked string

// Program is the version of the whole program, which may be one that embeds flowgate.
func Program() string { return cmp.Or(linked, buildInfo().Main.Version, "(devel)") }

// Flowgate is the version of flowgate's own code. It is "" for a development build.
func Flowgate() string { return known(cmp.Or(linked, versionIn(buildInfo()))) }

func buildInfo() *debug.BuildInfo {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info
	}
	return &debug.BuildInfo{}
}

func versionIn(info *debug.BuildInfo) string {
	for _, m := range append(info.Deps, &info.Main) {
		if m.Path == module {
			return cmp.Or(m.Replace, m).Version
		}
	}
	return ""
}

// known drops the version that Go makes up for a commit with no tag before it.
func known(version string) string {
	if !IsVersion(version) || strings.HasPrefix(withV(version), "v0.0.0-") {
		return ""
	}
	return version
}

// IsVersion reports whether a text is a version such as 1.4, 1.4.2 or v1.4.2-rc.1.
func IsVersion(text string) bool { return semver.IsValid(withV(text)) }

// IsOlder reports whether a version comes before another. A development build never does.
func IsOlder(version, than string) bool {
	return version != "" && semver.Compare(withV(version), withV(than)) < 0
}

func withV(version string) string { return "v" + strings.TrimPrefix(version, "v") }
