package testcases

import (
	"slices"
	"strings"
	"testing"
)

const crate = `pub fn first<'a>(s: &'a str) -> char { '{' }
// #[test] fn in_a_comment() {}
/* /* nested */ #[test] fn in_a_block() {} */
const SAMPLE: &str = r#"" #[test] fn in_a_string() {}"#;
#[cfg(test)]
mod tests {
    #[test]
    fn braces() { assert_eq!(first("}\""), '}'); assert!('\'' != 'x'); }
    fn helper() -> u8 { 1 }
    #[tokio::test(flavor = "multi_thread")]
    async fn waits() { assert_eq!(helper(), 1); }
}`

func TestOnlyAChangeToATestChangesItsDigest(t *testing.T) {
	before := inRust(crate)
	if len(before) != 2 || !strings.HasPrefix(before[0], "braces@") || !strings.HasPrefix(before[1], "waits@") {
		t.Fatalf("found %v", before)
	}
	for _, edit := range []struct {
		from, to string
		same     bool
	}{
		{"{ '{' }", "{ s.chars().next().unwrap() }", true},
		{"(helper(), 1);", "(\r\n  helper(), // one\n  1,\n);", true},
		{"(helper(), 1)", "(1, 1)", false},
		{"!= 'x'", "!= 'y'", false},
		{`"}\""`, `"} \""`, false},
		{"    #[test]\n", "#[ignore] #[test]", false},
		{"    #[test]\n", "#[test] #[should_panic]", false},
		{"    #[test]\n", "", false},
	} {
		if after := inRust(strings.Replace(crate, edit.from, edit.to, 1)); slices.Equal(before, after) != edit.same {
			t.Errorf("%q to %q: %v became %v", edit.from, edit.to, before, after)
		}
	}
}

func TestAFileCutOffAnywhereKeepsItsEarlierTests(t *testing.T) {
	first := inRust(crate)[0]
	for end := range len(crate) {
		if found := inRust(crate[:end]); end > strings.Index(crate, "fn helper") && !slices.Contains(found, first) {
			t.Errorf("cut at %d: %v", end, found)
		}
	}
}
