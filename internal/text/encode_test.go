package text

import "testing"

func TestAnEditedFileKeepsItsEncoding(t *testing.T) {
	for saved, want := range map[string]string{
		"a\r\n":                       "a\r\n😀",
		"a\xe9":                       "a\xe9😀",
		"\ufeffa\xe9":                 "\ufeffa\xe9😀",
		"\xff\xfe":                    "\xff\xfe\x3d\xd8\x00\xde",
		"\xff\xfea\x00":               "\xff\xfea\x00\x3d\xd8\x00\xde",
		"\xfe\xff\x00a\x00\r\x00\x0a": "\xfe\xff\x00a\x00\r\x00\x0a\xd8\x3d\xde\x00",
	} {
		content, intact := DecodeForEdit([]byte(saved))
		if got := string(EncodeLike([]byte(saved), content+"😀")); got != want || !intact {
			t.Errorf("%q became %q; intact: %t", saved, got, intact)
		}
	}
}

func TestDamagedUTF16IsNotIntact(t *testing.T) {
	for _, saved := range []string{"\xff\xfea", "\xff\xfe\x3d\xd8a\x00"} {
		if _, intact := DecodeForEdit([]byte(saved)); intact {
			t.Errorf("%q counts as intact", saved)
		}
	}
}
