package flow

import (
	"github.com/flowgate/flowgate/internal/release"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// checkMinVersion is for each config file by itself, so that no overlay lowers
// what a pack needs.
func (l *loading) checkMinVersion(node *yamltree.Node) {
	switch {
	case node == nil:
	case !node.IsScalar() || !release.IsVersion(node.Scalar):
		node.Expected("a version such as 1.4 or 1.4.2")
	case release.IsOlder(release.Flowgate(), node.Scalar):
		l.report.Causef(node.Pos, "this needs flowgate %s or later, and yours is %s", node.Scalar, release.Flowgate()).
			Hintf("upgrade it, as with `go install -tags urfave_cli_no_docs github.com/flowgate/flowgate/cmd/...@latest`")
	}
}
