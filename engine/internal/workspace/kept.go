package workspace

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/internal/text"
)

// KeptDir, in a run's folder, has its long lists.
const KeptDir = "kept"

func (w *Workspace) keptFile(key string) string { return filepath.Join(w.options.RunDir, KeptDir, key) }

// Keep stores a list under the digest of its content, so a step that is played
// again stores nothing new.
func (w *Workspace) Keep(list []string) (string, error) {
	data, err := json.Marshal(list)
	if err != nil {
		return "", err
	}
	key := text.Digest(string(data))
	if w.stores() {
		if err := store(w.keptFile(key), data); err != nil {
			return "", err
		}
	}
	w.kept[key] = list
	return key, nil
}

// Kept gives a list back.
func (w *Workspace) Kept(key string) ([]string, error) {
	list, known := w.kept[key]
	if known {
		return list, nil
	}
	if !tree.IsObjectID(key) || w.options.RunDir == "" {
		return nil, fmt.Errorf("%q is not the key of a list that this run kept", key)
	}
	data, err := os.ReadFile(w.keptFile(key))
	if errors.Is(err, fs.ErrNotExist) {
		data, err = readPacked(w.keptFile(key) + packedSuffix)
	}
	if err == nil {
		err = json.Unmarshal(data, &list)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the list %s: %w; `flowgate abort` and a new start make a new one", w.keptFile(key), err)
	}
	w.kept[key] = list
	return list, nil
}

const packedSuffix = ".gz"

// PackLists compresses the lists of an ended run, which may name every test of the suite.
func PackLists(runDir string) error {
	dir, err := os.OpenRoot(filepath.Join(runDir, KeptDir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer dir.Close()
	lists, err := fs.ReadDir(dir.FS(), ".")
	for _, list := range lists {
		if tree.IsObjectID(list.Name()) {
			err = errors.Join(err, packList(dir, list.Name()))
		}
	}
	return err
}

func packList(dir *os.Root, key string) error {
	data, err := dir.ReadFile(key)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	_, _ = compressor.Write(data) // A buffer takes all.
	_ = compressor.Close()
	if err := replace(dir, key+packedSuffix, packed.Bytes(), true); err != nil {
		return err
	}
	return dir.Remove(key)
}

func readPacked(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	plain, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(plain)
}
