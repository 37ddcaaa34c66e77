package yamltree

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func anyValue(t *rapid.T, depth int) any {
	text := rapid.OneOf(
		rapid.SampledFrom([]string{"", "on", "null", "1.10", "a - b", "a #b", ".inf", "<<", "x\n", "a\n\n  b"}),
		rapid.StringMatching(`[a-c é:#,!&*'"\\\n\t{}\[\]?|>.-]{0,6}`), rapid.StringMatching(`([a-c]{20,40}[ \n]){1,4}`))
	switch kind := rapid.IntRange(0, 4).Draw(t, "kind"); {
	case depth == 0 || kind == 0 && depth < 3:
		fields := map[string]any{"k": 1}
		for _, key := range rapid.SliceOfN(text, 0, 3).Draw(t, "keys") {
			fields[key] = anyValue(t, depth+1)
		}
		return fields
	case kind == 1 && depth < 3:
		items := make([]any, rapid.IntRange(0, 3).Draw(t, "items"))
		for i := range items {
			items[i] = anyValue(t, depth+1)
		}
		return items
	case kind == 2:
		return rapid.SampledFrom([]any{true, -3, 1.5}).Draw(t, "scalar")
	}
	return text.Draw(t, "text")
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := anyValue(t, 0)
		for _, written := range []string{Write(From(value), false), WriteCompact(From(value), ""), WriteInline(From(value))} {
			root, problem := ParseForeign(written)
			if problem != nil {
				t.Fatalf("%v in:\n%s", problem, written)
			}
			if diff := cmp.Diff(value, root.Data()); diff != "" {
				t.Fatalf("%s\n(-want +got):\n%s", written, diff)
			}
		}
	})
}
