// Package yamltree gives the names of internal/yamltree under their former path.
package yamltree

import "github.com/flowgate/flowgate/internal/yamltree"

// The types of internal/yamltree.
type (
	Kind  = yamltree.Kind
	Node  = yamltree.Node
	Entry = yamltree.Entry
)

// The constants of internal/yamltree.
const (
	Broken   = yamltree.Broken
	Null     = yamltree.Null
	String   = yamltree.String
	Int      = yamltree.Int
	Float    = yamltree.Float
	Bool     = yamltree.Bool
	List     = yamltree.List
	Map      = yamltree.Map
	MaxBytes = yamltree.MaxBytes
)

// The functions of internal/yamltree.
var (
	Parse     = yamltree.Parse
	Write     = yamltree.Write
	WriteText = yamltree.WriteText
)
