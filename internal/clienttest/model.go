package clienttest

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
)

// request is the body of a request to the model.
type request map[string]any

// object is a piece of JSON to send.
type object = map[string]any

// move is a turn in a client's own terms: a tool call, or else words.
type move struct {
	id    string
	tool  string
	input any
	words string
}

// model is the scripted model that a client talks to.
type model struct {
	project *Project

	mutex sync.Mutex
	calls int
	main  speaker
	// subagents are those started so far. A request is the last of them whose
	// task it has as a message, unless it also has a call that started one.
	subagents []*speaker
	// delegations are the ids of the calls that started them.
	delegations []string
}

// speaker is the main agent or a subagent.
type speaker struct {
	task  string
	turns []Turn
	// known counts the strings of its last request.
	known map[string]int
	heard []string
}

func (m *model) load(turns []Turn) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.main.turns, m.main.heard, m.subagents = slices.Clone(turns), nil, nil
}

func (m *model) forget() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.main.known, m.delegations = nil, nil
}

func (m *model) transcript() Transcript {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	t := Transcript{Main: m.main.heard, Unplayed: len(m.main.turns)}
	for _, subagent := range m.subagents {
		t.Subagent = append(t.Subagent, subagent.heard...)
		t.Unplayed += len(subagent.turns)
	}
	return t
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var body request
	if r.Method != http.MethodPost || json.NewDecoder(r.Body).Decode(&body) != nil {
		http.NotFound(w, r)
		return
	}
	contentType, answer := m.project.client.respond(r.URL.Path, m.next(r.URL.Path, body))
	if answer == "" {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentType)
	_, _ = io.WriteString(w, answer) // A client that has gone fails the test by itself.
}

func (m *model) next(path string, body request) move {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.calls++
	id := fmt.Sprintf("call_%04d_scripted", m.calls)
	client := m.project.client
	if !client.takesTurn(path, body) {
		// Gemini's side calls stall on words that are not JSON.
		return move{id: id, words: "{}"}
	}
	texts := stringsIn(map[string]any(body))
	who := m.speakerOf(texts)
	news := who.hear(texts)

	turn := Say("Done.")
	if len(who.turns) > 0 {
		turn, who.turns = who.turns[0], who.turns[1:]
	}
	if turn.choose != nil {
		turn = turn.choose(strings.Join(texts, "\n"))
	}
	if turn.kind != await {
		who.heard = append(who.heard, news)
	}
	if turn.kind == delegate {
		m.subagents = append(m.subagents, &speaker{task: turn.text, turns: slices.Clone(turn.turns)})
		m.delegations = append(m.delegations, id)
		if _, spawns := client.(codex); spawns && !turn.background {
			who.turns = slices.Insert(who.turns, 0, Turn{kind: await})
		}
	}
	if turn.kind == await {
		turn.text = news
	}
	if turn.kind == tool {
		return move{id: id, tool: turn.subject, input: json.RawMessage(turn.text)}
	}
	next := client.move(m.project, turn, who != &m.main)
	next.id = id
	return next
}

func (m *model) speakerOf(texts []string) *speaker {
	all := strings.Join(texts, "\n")
	if !slices.ContainsFunc(m.delegations, func(id string) bool { return strings.Contains(all, id) }) {
		for _, subagent := range slices.Backward(m.subagents) {
			if strings.Contains(all, subagent.task) {
				return subagent
			}
		}
	}
	return &m.main
}

// hear returns the texts that were not in the speaker's last request.
func (s *speaker) hear(texts []string) string {
	var news []string
	counts := map[string]int{}
	for _, text := range texts {
		if counts[text]++; counts[text] > s.known[text] {
			news = append(news, text)
		}
	}
	s.known = counts
	return strings.Join(news, "\n")
}

// stringsIn collects every string but those that describe tools: hooks' words
// turn up in system, developer, user and tool entries alike.
func stringsIn(value any) []string {
	var found []string
	switch value := value.(type) {
	case string:
		return []string{value}
	case []any:
		for _, item := range value {
			found = append(found, stringsIn(item)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if key != "tools" {
				found = append(found, stringsIn(value[key])...)
			}
		}
	}
	return found
}

func (r request) offersTools() bool {
	tools, _ := r["tools"].([]any)
	return len(tools) > 0
}

func encode(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // Only a Tool turn with broken JSON can get here.
	}
	return string(data)
}

// stream writes server-sent events.
func stream(events ...object) (contentType, body string) {
	for _, event := range events {
		if kind, ok := event["type"].(string); ok {
			body += "event: " + kind + "\n"
		}
		body += "data: " + encode(event) + "\n\n"
	}
	return "text/event-stream", body
}
