package view

import (
	"encoding/json"
	"io/fs"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/secrets"
)

// masked hides the secrets of well-known shapes in an answer, as the journal does.
func masked(answer any, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(answer)
	return json.RawMessage(secrets.Mask(string(data))), err
}

// withoutFiles is a project of which no file can be read.
type withoutFiles struct{ world.World }

func (withoutFiles) ReadFile(string) ([]byte, error) { return nil, fs.ErrNotExist }

// shortValue is the longest value of an environment variable that a journal keeps.
const shortValue = 8

// envWatch gives a flow the real environment, and notes the values that may be
// secrets: those that are long, and no path in the project.
type envWatch struct {
	world.World
	private []string
}

func (w *envWatch) Env(name string) string {
	value := w.World.Env(name)
	if path, inside := w.Resolve(value); len(value) > shortValue && (!inside || !w.Stat(path).Exists) {
		w.private = append(w.private, value, strings.Trim(strconv.Quote(value), `"`))
	}
	return value
}

// hide masks those values in some words, also where one has been cut short.
func (w *envWatch) hide(words string) string {
	for _, value := range w.private {
		parts := strings.Split(words, value[:min(shortValue, len(value))])
		for i := 1; i < len(parts); i++ {
			for rest := value[min(shortValue, len(value)):]; rest != "" && strings.HasPrefix(parts[i], rest[:1]); rest = rest[1:] {
				parts[i] = parts[i][1:]
			}
		}
		words = strings.Join(parts, secrets.Masked)
	}
	return words
}
