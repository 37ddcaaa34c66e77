package tree

import "testing"

func FuzzDecode(f *testing.F) {
	inner := State{files: map[string]file{"gone": {}}}
	f.Add(State{head: "ab12", files: map[string]file{"a\nb": {id: "1", stamp: "2", untracked: true}}, nested: map[string]State{"sub": inner}}.Encode())
	f.Add([]byte(formatHeader + "\x0099999999999\x000\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		state, err := Decode(data)
		if err != nil {
			return
		}
		if again, err := Decode(state.Encode()); err != nil || again.Digest() != state.Digest() {
			t.Errorf("it did not survive being stored: %v", err)
		}
	})
}

func FuzzIgnore(f *testing.F) {
	f.Add("*.log\n!keep.log\n/a/**/b/\n{x\\ \n[", "a/c/b")
	f.Fuzz(func(t *testing.T, content, path string) {
		if ignored(parseIgnore("", content+"\n!*"), path+"x", false) {
			t.Error("the last rule did not win")
		}
	})
}
