package store

import "os"

// readPin maps nothing here, since Windows could then not replace the file.
func readPin(name string) ([]byte, error) { return os.ReadFile(name) }
