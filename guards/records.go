package guards

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"time"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
)

// digest lets a var remember what something was without holding all of it.
func digest() flow.Function {
	return flow.Function{
		Name: "digest", Signatures: []any{new(func(any) string)},
		Call: func(_ flow.Scope, args []any) (any, error) {
			sum := sha256.Sum256([]byte(dynamic.JSON(dynamic.Plain(args))))
			return hex.EncodeToString(sum[:6]), nil
		},
	}
}

func merge() flow.Function {
	return flow.Function{
		Name: "merge", Signatures: []any{new(func(any, ...any) map[string]any)},
		Call: func(_ flow.Scope, args []any) (any, error) {
			merged := map[string]any{}
			for _, arg := range args {
				fields, isMap := dynamic.Plain(arg).(map[string]any)
				if !isMap && arg != nil {
					return nil, fmt.Errorf("merge takes maps, not %s", dynamic.Brief(arg))
				}
				maps.Copy(merged, fields)
			}
			return merged, nil
		},
	}
}

func timestamp() flow.Function {
	return flow.Function{
		Name: "timestamp", Signatures: []any{new(func() string)},
		Call: func(scope flow.Scope, _ []any) (any, error) {
			return scope.World().Now().UTC().Format(time.RFC3339), nil
		},
	}
}
