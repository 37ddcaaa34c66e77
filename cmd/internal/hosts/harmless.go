package hosts

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/flowgate/flowgate/internal/process"
	"github.com/flowgate/flowgate/internal/text"
)

// keepsHooks reports whether a call of Claude Code's edit tools changes its
// settings, and in nothing that could affect a hook. In doubt it does not.
func (c *Call) keepsHooks(input object) bool {
	path := input.text("file_path")
	isSettings := func(name string) bool { return strings.HasSuffix("/"+filepath.ToSlash(path), "/"+name) }
	if !slices.ContainsFunc(c.host.settings, isSettings) {
		return false
	}
	data, err := os.ReadFile(process.From(c.Dir, path))
	if errors.Is(err, fs.ErrNotExist) {
		data = []byte("{}")
	} else if err != nil {
		return false
	}
	present := strings.ReplaceAll(text.Decode(data), "\r\n", "\n")
	var before, after object
	if json.Unmarshal([]byte(present), &before) != nil || json.Unmarshal([]byte(edited(present, c.Event.Tool, input)), &after) != nil {
		return false
	}
	return after != nil && differsOnlyIn(before, after, isHarmlessSetting)
}

// edited gives a file's text after a call, or "" if that cannot be told.
func edited(content, tool string, input object) string {
	edits := []object{input}
	switch tool {
	case "Write":
		return input.text("content")
	case "MultiEdit":
		edits = input.objects("edits")
	}
	for _, edit := range edits {
		old := edit.text("old_string")
		if found := strings.Count(content, old); old == "" || found == 0 || found > 1 && !member[bool](edit, "replace_all") {
			return ""
		}
		content = strings.ReplaceAll(content, old, edit.text("new_string"))
	}
	return content
}

// differsOnlyIn reports whether each member that was added, changed or removed is harmless.
func differsOnlyIn(before, after object, harmless func(before, after object, key string) bool) bool {
	for _, side := range []object{before, after} {
		for key := range side {
			same := len(before[key]) > 0 && len(after[key]) > 0 && reflect.DeepEqual(member[any](before, key), member[any](after, key))
			if !same && !harmless(before, after, key) {
				return false
			}
		}
	}
	return true
}

// isHarmlessSetting looks at the value too, because settings that do not fit
// the host's schema may be skipped whole, hooks and all.
func isHarmlessSetting(before, after object, key string) bool {
	switch key {
	case "model", "outputStyle", "language":
		return absentOr[string](after, key)
	case "includeCoAuthoredBy", "alwaysThinkingEnabled", "spinnerTipsEnabled":
		return absentOr[bool](after, key)
	case "permissions":
		return absentOr[map[string]any](after, key) && differsOnlyIn(before.object(key), after.object(key), isRuleList)
	}
	return false
}

func isRuleList(_, after object, key string) bool {
	return (key == "allow" || key == "ask" || key == "deny") && absentOr[[]any](after, key) &&
		!slices.ContainsFunc(member[[]any](after, key), func(rule any) bool { return !isRule(rule) })
}

// isRule knows the forms Tool, Tool(what) and mcp__server.
func isRule(value any) bool {
	rule, _ := value.(string)
	tool, rest, narrowed := strings.Cut(rule, "(")
	named := tool != "" && (unicode.IsUpper(rune(tool[0])) || strings.HasPrefix(tool, "mcp__"))
	return named && strings.Count(rule, "(") == strings.Count(rule, ")") && (!narrowed || len(rest) > 1 && strings.HasSuffix(rest, ")"))
}

func absentOr[T any](o object, key string) bool {
	_, fits := member[any](o, key).(T)
	return fits || len(o[key]) == 0
}
