package hosts

// Recorded is Parse for a payload that was rebuilt from a session's log,
// and that names no folder. It looks at no file: today's notes and settings say
// nothing of the past.
func Recorded(hostName string, payload []byte) (*Call, error) {
	live, err := Find(hostName)
	if err != nil {
		return nil, err
	}
	past := *live
	past.settings, past.project = nil, func(*Call, object) string { return "" }
	return parseFor(&past, "", payload, Options{Getenv: func(string) string { return "" }, DryRun: true})
}
