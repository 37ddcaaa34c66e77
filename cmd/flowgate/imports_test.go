package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// Every package's initialiser runs on every hook call, used or not. Measure a
// new one with `go run ./internal/bench` before adding it here.
func TestStartUpPaysOnlyForKnownImports(t *testing.T) {
	allowedModules := []string{
		"github.com/flowgate/flowgate",
		"github.com/agnivade/levenshtein",
		"github.com/bmatcuk/doublestar/v4",
		"github.com/expr-lang/expr",
		"github.com/fatih/color", "github.com/mattn/go-colorable", "github.com/mattn/go-isatty",
		"github.com/goccy/go-yaml",
		"github.com/gofrs/flock",
		"github.com/hashicorp/go-multierror", "github.com/hashicorp/errwrap",
		"github.com/looplab/fsm",
		"github.com/natefinch/atomic",
		"github.com/rogpeppe/go-internal",
		"github.com/tailscale/hujson",
		"github.com/urfave/cli/v2", "github.com/cpuguy83/go-md2man/v2", "github.com/russross/blackfriday/v2", "github.com/xrash/smetrics",
		"golang.org/x/mod", "golang.org/x/sys", "golang.org/x/text",
		"mvdan.cc/sh/v3",
	}
	// These make a default build dynamic, or set up large tables.
	costly := []string{"net", "net/http", "os/user", "runtime/cgo", "plugin", "crypto/tls", "html/template", "mvdan.cc/sh/v3/expand", "testing"}

	output, err := exec.Command("go", "list", "-deps", "-f", "{{.ImportPath}} {{with .Module}}{{.Path}}{{end}}", ".").Output()
	if err != nil || !strings.Contains(string(output), "github.com/expr-lang/expr") {
		t.Fatalf("go list: %v\n%s", err, output)
	}
	for line := range strings.Lines(string(output)) {
		name, module, _ := strings.Cut(strings.TrimSpace(line), " ")
		if slices.Contains(costly, name) || module != "" && !slices.Contains(allowedModules, module) {
			t.Errorf("the binary imports %s", name)
		}
	}
}
