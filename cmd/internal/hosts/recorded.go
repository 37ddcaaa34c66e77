package hosts

import "github.com/flowgate/flowgate/engine"

// Recorded gives the event for a payload that was rebuilt from a session's log,
// and that names no folder. It looks at no file: today's notes and settings say
// nothing of the past. The event has no name if the payload raises none.
func Recorded(hostName string, payload []byte) (engine.Event, error) {
	live, err := Find(hostName)
	if err != nil {
		return engine.Event{}, err
	}
	past := *live
	past.settings, past.project = nil, func(*Call, object) string { return "" }
	call, err := parseFor(&past, "", payload, func(string) string { return "" }, true)
	if call == nil {
		return engine.Event{}, err
	}
	return call.Event, nil
}
