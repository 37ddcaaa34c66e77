// Package diag gives the names of internal/diag under their former path.
package diag

import "github.com/flowgate/flowgate/internal/diag"

// The types of internal/diag.
type (
	Pos        = diag.Pos
	Diagnostic = diag.Diagnostic
	Draft      = diag.Draft
	Report     = diag.Report
)

// The functions of internal/diag.
var (
	Start  = diag.Start
	Sorted = diag.Sorted
)
