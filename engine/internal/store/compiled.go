package store

import (
	"os"
	"path/filepath"
)

// Program names something that is compiled once for the project, and not for each run.
type Program string

// The values of Program.
const (
	// Rules are the standing rules that last loaded.
	Rules       Program = "rules.pin"
	DefaultFlow Program = "default.pin"
)

// Compiled gives an encoded program, or nil.
func (s Store) Compiled(name Program) []byte {
	data, _ := os.ReadFile(filepath.Join(s.dir, string(name)))
	return data
}

// SaveCompiled replaces what Compiled gives.
func (s Store) SaveCompiled(name Program, encoded []byte) error {
	file := filepath.Join(s.dir, string(name))
	if encoded == nil {
		return os.Remove(file)
	}
	if err := s.create(""); err != nil {
		return err
	}
	return replace(file, encoded)
}
