package secrets

import (
	"encoding/json"
	"strings"
	"testing"
)

// In the cases, @@ stands for a made-up secret, so that no scanner takes this file for a leak.
var (
	secret = strings.Repeat("Ab3", 9)
	masks  = map[string]string{
		"use sk-ant-api03-@@ for it":                 "use sk-[masked] for it",
		"line\nghp_@@\tgithub_pat_11_@@":             "line\nghp_[masked]\tgithub_pat_[masked]",
		"id AKIA@@, xoxb-12-@@.":                     "id AKIA[masked], xoxb-[masked].",
		"git push https://me:p@ss@example.com/r.git": "git push https://me:[masked]@example.com/r.git",
		"https://@@@example.com/r":                   "https://[masked]@example.com/r",
		"curl 'https://e.com/?access_token=@@&a=1'":  "curl 'https://e.com/?access_token=[masked]&a=1'",
		`curl -H "Authorization: Bearer @@" e.com`:   `curl -H "Authorization: Bearer [masked]" e.com`,
		`DB_PASSWORD="hunter22" x --api-key=abcdef`:  `DB_PASSWORD="[masked]" x --api-key=[masked]`,
		"x-api-key: @@":                              "x-api-key: [masked]",
		"jwt eyJhbGci.eyJzdWIi.@@ ok":                "jwt eyJ[masked] ok",
		"https://hooks.slack.com/services/T1/B1/@@":  "https://hooks.slack.com/services/[masked]",
		"-----BEGIN RSA PRIVATE KEY-----\n@@\n@@=\n-----END RSA PRIVATE KEY-----\nis it": "-----BEGIN RSA PRIVATE KEY-----[masked]\n-----END RSA PRIVATE KEY-----\nis it",
	}
	harmless = []string{
		"npm_config_user_agent", "docs/sk-learn-tutorial-notebook-01.py", "task-Ab3Ab3Ab3Ab3Ab3Ab3Ab3", "TOKEN=$GITHUB_TOKEN", "token=",
		"ssh://git@example.com:22/r", "http://localhost:8080/a@b", "Reset the password: everything else stays", "Basic authentication works",
		"commit 95923a6f0de093a8c24f6a3ed1c71a2f0de093a8", "if token==nothing", "the token src/parser/token.go",
		"hf_implementation_notes.py", "npm_authentication_test.js", "Basic responsibilities and token internationalization",
	}
)

func TestMask(t *testing.T) {
	check := func(text, want string) {
		if got := Mask(text); got != want {
			t.Errorf("Mask(%q) = %q, want %q", text, got, want)
		}
		encoded, _ := json.Marshal(text)
		var got string
		if err := json.Unmarshal([]byte(Mask(string(encoded))), &got); err != nil || got != want {
			t.Errorf("as JSON, %q became %q (%v), want %q", text, got, err, want)
		}
	}
	for text, want := range masks {
		check(strings.ReplaceAll(text, "@@", secret), want)
		check(want, want)
	}
	for _, text := range harmless {
		check(text, text)
	}
}

func FuzzMaskKeepsJSONValid(f *testing.F) {
	for text := range masks {
		f.Add(strings.ReplaceAll(text, "@@", secret), "token=")
	}
	f.Fuzz(func(t *testing.T, first, second string) {
		encoded, _ := json.Marshal([]any{first, map[string]any{second: 1234567}, second, first})
		var items []any
		if masked := Mask(string(encoded)); json.Unmarshal([]byte(masked), &items) != nil || len(items) != 4 {
			t.Errorf("%s became %s", encoded, masked)
		}
	})
}
