package runner

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/dynamic"
)

func FuzzPatch(f *testing.F) {
	f.Add("- [ ] first item\n\n- [ ] second item\n", "- [x] first item\n\n- [ ] second item\nlog")
	f.Add("", "a\n")
	f.Add("a\na\nb\n", "b\na\na\na\n")
	f.Fuzz(func(t *testing.T, before, after string) {
		if got, fits := applyPatch(before, makePatch(before, after)); !fits || got != after {
			t.Errorf("from %q the patch made %q, want %q", before, got, after)
		}
	})
}

func TestAPatchIsAsSmallAsItsChange(t *testing.T) {
	var list strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&list, "- [ ] item %d\n\n  the same note\n", i)
	}
	before := list.String()
	after := "# A new title\n" + strings.Replace(before, "[ ] item 500", "[x] item 500", 1) + "a log line\n"
	if patch := dynamic.JSON(makePatch(before, after)); len(patch) > 250 {
		t.Errorf("the patch has %d bytes: %.300s", len(patch), patch)
	}
}

func TestALongSuiteIsJournalledByWhatDiffers(t *testing.T) {
	var ids []string
	for i := range 2000 {
		ids = append(ids, fmt.Sprintf("T%04d", i))
	}
	kept := withFewerTests(Evidence{
		TestsBefore: world.TestResult{Passed: ids[:1999]},
		Tests:       map[string]world.TestResult{"": {Passed: ids[1:], Failed: ids[:1]}, "T0007": {Passed: ids[7:8]}},
	})
	got := fmt.Sprint(kept.TestsBefore.Passed, kept.Tests[""].Passed, kept.Tests[""].Failed, kept.Tests["T0007"].Passed)
	if want := "[T0000 T0001] [T0001 T1999] [T0000] [T0007]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
