package text

import "testing"

func TestEscape(t *testing.T) {
	for raw, want := range map[string]string{
		"a\tb\r\nc é 日本\n":      "a\tb\r\nc é 日本\n",
		"\x1b[2Jgone\x1b]0;t\a": `\u001b[2Jgone\u001b]0;t\u0007`,
		"fail\rpass\b\x7f":      `fail\u000dpass\u0008\u007f`,
		"\u009b31m a\u202eb":    `\u009b31m a\u202eb`,
		"caf\xe9\x00":           "caf\xe9" + `\u0000`,
	} {
		if got := Escape(raw); got != want {
			t.Errorf("Escape(%q) = %q, want %q", raw, got, want)
		}
	}
}
