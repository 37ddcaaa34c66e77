// Package secrets masks keys, tokens and passwords of well-known shapes.
//
// Every step that is recorded passes through it, so it is one scan with no
// regular expression to compile.
package secrets

import "strings"

// Masked stands for what was removed.
const Masked = "[masked]"

// Mask replaces each secret in a text. It keeps what tells the kind, such as
// "ghp_" or "password=". JSON stays valid, so a whole document may be masked at once.
func Mask(text string) string {
	var masked strings.Builder
	copied := 0
	for at := 0; at < len(text); {
		if text[at] == '\\' {
			at += escapeLength(text[at:])
			continue
		}
		word := span(text[at:], isWord)
		if word == 0 {
			at++
			continue
		}
		start, length := secretAt(text[at:], word)
		if length == 0 {
			at += word
			continue
		}
		masked.WriteString(text[copied : at+start])
		masked.WriteString(Masked)
		at += start + length
		copied = at
	}
	if copied == 0 {
		return text
	}
	return masked.String() + text[copied:]
}

// escapeLength measures a JSON escape, whose letters begin no word.
func escapeLength(text string) int {
	switch {
	case strings.HasPrefix(text, `\u00`):
		return len(`\u0000`)
	case len(text) > 1 && strings.IndexByte(`\"bfnrt`, text[1]) >= 0:
		return 2
	}
	return 1
}

// secretAt finds a secret that begins in or right after the word at the start of a text.
func secretAt(text string, wordLength int) (start, length int) {
	word, rest := text[:wordLength], text[wordLength:]
	switch prefix := tokenPrefix(word); {
	case prefix != "":
		return len(prefix), span(text[len(prefix):], isWord)
	case strings.HasPrefix(word, "eyJ") && strings.HasPrefix(rest, ".eyJ"):
		return len("eyJ"), span(text[len("eyJ"):], func(c byte) bool { return isWord(c) || c == '.' })
	case strings.HasPrefix(rest, "://"):
		start, length = inURL(rest)
	case word == "PRIVATE" && strings.HasPrefix(rest, " KEY-----"):
		start, length = len(" KEY-----"), keyBody(rest[len(" KEY-----"):])
	case strings.HasPrefix(rest, " ") && (strings.EqualFold(word, "bearer") || word == "Basic" || word == "token"):
		if start, length = 1, span(rest[1:], isValue); !looksRandom(rest[1 : 1+length]) {
			length = 0
		}
	case strings.HasPrefix(rest, "=") || strings.HasPrefix(rest, ": "):
		if namesSecret(word) {
			start, length = assigned(rest)
		}
	}
	return wordLength + start, length
}

// prefixes begin the tokens of Anthropic, OpenAI, GitHub, GitLab, Slack, Stripe,
// AWS, Google, npm, PyPI, Hugging Face, DigitalOcean, Groq and xAI.
var prefixes = []string{
	"sk-", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "xoxb-", "xoxp-", "xoxa-", "xapp-",
	"sk_live_", "sk_test_", "rk_live_", "whsec_", "AKIA", "ASIA", "AIza", "GOCSPX-", "npm_", "pypi-", "hf_", "dop_v1_", "gsk_", "xai-",
}

// shortestToken is the length of an AWS key without its prefix.
const shortestToken = 16

func tokenPrefix(word string) string {
	if len(word) <= shortestToken {
		return ""
	}
	for _, prefix := range prefixes {
		if body, found := strings.CutPrefix(word, prefix); found && looksRandom(body) {
			return prefix
		}
	}
	return ""
}

// looksRandom tells a token from a name such as npm_config_user_agent, which is
// made of short parts.
func looksRandom(text string) bool {
	const longPart = 14
	if len(text) < shortestToken {
		return false
	}
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '-' || r == '_' || r == '/' || r == '.' }) {
		// A long word, such as "implementation", has only small letters after its first.
		if len(part) >= longPart && strings.ContainsFunc(part[1:], func(r rune) bool { return r < 'a' || r > 'z' }) {
			return true
		}
	}
	return strings.ContainsAny(text, "0123456789") && text != strings.ToLower(text) && text != strings.ToUpper(text)
}

// inURL finds, in what follows a scheme, the password, a token in the place of
// the user, or the path of a webhook.
func inURL(text string) (start, length int) {
	for _, webhook := range []string{"://hooks.slack.com/services/", "://discord.com/api/webhooks/"} {
		if path, found := strings.CutPrefix(text, webhook); found {
			return len(webhook), span(path, isValue)
		}
	}
	start = len("://")
	authority := text[start : start+span(text[start:], func(c byte) bool { return isValue(c) && c != '/' })]
	credentials := authority[:max(strings.LastIndexByte(authority, '@'), 0)]
	if user, password, found := strings.Cut(credentials, ":"); found && isLiteral(password) {
		return start + len(user) + 1, len(password)
	} else if !found && looksRandom(user) {
		return start, len(user)
	}
	return 0, 0
}

// keyBody measures the base64 lines of a private key.
func keyBody(text string) (length int) {
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case isWord(c) && c != '-' || c == '+' || c == '/' || c == '=':
			length = at + 1
		case strings.HasPrefix(text[at:], `\n`) || strings.HasPrefix(text[at:], `\r`):
			at++
		case c != '\n' && c != '\r' && c != ' ':
			at = len(text)
		}
	}
	// Prose may follow the line that ends a key.
	if !looksRandom(text[:length]) {
		return 0
	}
	return length
}

func namesSecret(name string) bool {
	for _, ending := range []string{"token", "secret", "password", "passwd", "apikey", "api_key", "api-key", "access_key", "secret_key", "private_key", "signature"} {
		if len(name) >= len(ending) && strings.EqualFold(name[len(name)-len(ending):], ending) {
			return true
		}
	}
	return false
}

// assigned finds the value after "=" or ": ". A colon is common in prose, so
// after one the value has to look like a secret too.
func assigned(text string) (start, length int) {
	const shortest = 6
	start = 1 + span(text[1:], func(c byte) bool { return c == ' ' && text[0] == ':' })
	for _, quote := range []string{`'`, `"`, `\"`} {
		// In JSON a bare quote ends the string, and a comma, colon or bracket follows it.
		if value, found := strings.CutPrefix(text[start:], quote); found && value != "" && isWord(value[0]) {
			start += len(quote)
		}
	}
	value := text[start : start+span(text[start:], isValue)]
	if len(value) < shortest || !isLiteral(value) || text[0] == ':' && !looksRandom(value) {
		return 0, 0
	}
	return start, len(value)
}

// isLiteral is false for a variable or a placeholder, which gives nothing away.
func isLiteral(value string) bool { return value != "" && strings.IndexByte("$<{[=", value[0]) < 0 }

func isWord(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '_' || c == '-'
}

func isValue(c byte) bool { return c > ' ' && c <= '~' && strings.IndexByte("\"'`\\&;,()|", c) < 0 }

// span counts the bytes at the start of a text that belong.
func span(text string, belongs func(byte) bool) int {
	length := 0
	for length < len(text) && belongs(text[length]) {
		length++
	}
	return length
}
