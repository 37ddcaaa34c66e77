package release

import (
	"runtime/debug"
	"testing"
)

func TestWhichBuildsAreOlderThan1Point10(t *testing.T) {
	own := func(version string) debug.Module { return debug.Module{Path: module, Version: version} }
	embedding := func(flowgate debug.Module) debug.BuildInfo {
		return debug.BuildInfo{Main: debug.Module{Path: "example.com/ours", Version: "v0.1.0"}, Deps: []*debug.Module{&flowgate}}
	}
	for name, test := range map[string]struct {
		build debug.BuildInfo
		older bool
	}{
		"earlier":             {debug.BuildInfo{Main: own("v1.9.3")}, true},
		"a candidate":         {debug.BuildInfo{Main: own("v1.10.0-rc.1")}, true},
		"the same":            {debug.BuildInfo{Main: own("v1.10.0")}, false},
		"a later commit":      {debug.BuildInfo{Main: own("v1.10.1-0.20260101000000-0123456789ab+dirty")}, false},
		"no version":          {debug.BuildInfo{Main: own("(devel)")}, false},
		"no tag":              {debug.BuildInfo{Main: own("v0.0.0-20260101000000-0123456789ab")}, false},
		"embedded, earlier":   {embedding(own("v1.2.0")), true},
		"embedded, later":     {embedding(own("v1.11.0")), false},
		"embedded, from disk": {embedding(debug.Module{Path: module, Version: "v1.2.0", Replace: &debug.Module{Path: "../flowgate"}}), false},
	} {
		if older := IsOlder(known(versionIn(&test.build)), "1.10"); older != test.older {
			t.Errorf("%s: older = %v", name, older)
		}
	}
}
