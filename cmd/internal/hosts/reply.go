package hosts

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/text"
)

// signature starts every refusal. It tells a refusal that a host sends back as
// a prompt from the person's words.
const signature = "flowgate: "

const cannotAsk = "This needs the person's consent, and they cannot be asked from here. " +
	"Tell them what you need and why. They can do it themselves, or send `flowgate pause` " +
	"to let you, and `flowgate resume` afterwards."

// answer is an outcome, narrowed to what the hook in hand can do.
type answer struct {
	verb verb
	// reason goes with a verb.
	reason string
	// context is for the agent, notice for the person.
	context string
	notice  string
}

// verb is a decision in the words that most hosts use. There is none to allow.
type verb string

const (
	deny  verb = "deny"
	ask   verb = "ask"
	block verb = "block"
	// withhold keeps a prompt from the agent.
	withhold verb = "withhold"
)

// Reply is what to print for an outcome: nothing when there is nothing to say.
func (c *Call) Reply(out engine.Outcome) []byte {
	a := answer{notice: out.ToPerson}
	if c.host.tellsAtStop {
		a.notice = c.noticeAtStop(a.notice)
	}
	tool := c.Event.Name == flow.BeforeTool
	stop := c.Event.Name == flow.Stop || c.Event.Name == flow.SubagentStop
	switch {
	case tool && out.Decision == engine.Confirm && c.host.asks:
		a.verb, a.reason, a.context = ask, signed(out.Reason), out.ToAgent
	case tool && out.Decision == engine.Confirm:
		a.verb, a.reason = deny, signed(out.Reason, cannotAsk, out.ToAgent)
	case tool && out.Decision == engine.Refuse:
		a.verb, a.reason = deny, signed(out.Reason, out.ToAgent)
	case stop && out.Decision == engine.Refuse:
		a.verb, a.reason = block, signed(out.Reason, out.ToAgent)
	case c.Event.Name == flow.Prompt && c.Event.Unheard && out.ToAgent != "":
		// The prompt was a command. The agent cannot be told that it has been
		// run, so it must not see it.
		a.verb = withhold
	case !c.Event.Unheard || c.Then != nil:
		a.context = text.Paragraphs(out.Reason, out.ToAgent, c.advice)
	}
	if c.refused != nil && (a.verb == deny || a.verb == block) {
		c.refused(a.reason)
	}
	if a == (answer{}) {
		return nil
	}
	return c.host.reply(c, a)
}

// Failure is the reply that tells the person that flowgate itself has failed.
// It decides nothing.
func Failure(hostName, message string) []byte {
	host, err := Find(hostName)
	if err != nil {
		host = claude
	}
	if host.tellsAtStop {
		// Neither the event nor the session is known here, so any session's next stop tells it.
		c := &Call{getenv: os.Getenv}
		n := openNotes(host, host.project(c, nil))
		n.write(n.faultNote(), signed("an earlier call failed: "+strings.TrimPrefix(message, signature)))
	}
	return host.reply(&Call{host: host}, answer{notice: signed(message)})
}

func signed(parts ...string) string {
	return signature + strings.TrimPrefix(text.Paragraphs(parts...), signature)
}

// jsonLine encodes a reply. One with no field set is no reply at all.
func jsonLine[T comparable](reply T) []byte {
	var none T
	if reply == none {
		return nil
	}
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(reply) // Replies hold only strings.
	return line.Bytes()
}

// noticeAtStop keeps what the person is to be told until the agent stops, for a host that shows it only then.
func (c *Call) noticeAtStop(notice string) string {
	isStop := c.Event.Name == flow.Stop
	if !isStop && (notice == "" || c.Event.Name == flow.SessionEnd) {
		return ""
	}
	note := c.notes.path(c.Session, "notices")
	earlier, _ := c.notes.read(note)
	if isStop {
		fault, _ := c.notes.read(c.notes.faultNote())
		c.notes.forget(note)
		c.notes.forget(c.notes.faultNote())
		return text.Paragraphs(fault, earlier, notice)
	}
	c.notes.write(note, text.Paragraphs(earlier, notice))
	return ""
}

// faultNote holds the last Failure of a host that may not have shown it.
func (n notes) faultNote() string { return filepath.Join(n.dir, "fault") }
