package workspace

import (
	"encoding/json"
	"fmt"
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
	if err == nil {
		err = json.Unmarshal(data, &list)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the list %s: %w; `flowgate abort` and a new start make a new one", w.keptFile(key), err)
	}
	w.kept[key] = list
	return list, nil
}
