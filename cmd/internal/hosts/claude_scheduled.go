package hosts

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"time"
)

// A prompt that the agent has scheduled arrives as if the person had typed it.
// It is told by its words and its time, which are noted when it is scheduled and
// at each stop. The notes are the project's, since a job can outlive its session.

const scheduledNotes = "scheduled"

// job is the note of one scheduled prompt.
type job struct {
	Words string `json:"words"`
	// Due is when it fires next, in Unix milliseconds, or 0 if the host does not say.
	Due       int64 `json:"due"`
	Recurring bool  `json:"recurring"`
	// Only a durable job fires in a session and a process other than these.
	Session string `json:"session"`
	Process string `json:"process"`
	Durable bool   `json:"durable"`
}

// fingerprint covers only the beginning of a prompt, as a stop lists no more of a long one.
func fingerprint(prompt string) string {
	const mostBytes = 500
	prompt = strings.TrimSpace(prompt)
	sum := fnv.New64a()
	sum.Write([]byte(prompt[:min(len(prompt), mostBytes)]))
	return fmt.Sprintf("%x", sum.Sum64())
}

func (j job) isDue() bool {
	const slack = 2 * time.Second
	return time.Until(time.UnixMilli(j.Due)) < slack
}

func (c *Call) noteJob(id string, j job) {
	j.Session, j.Process = c.Session, c.Process
	note, _ := json.Marshal(j) // It holds only text and numbers.
	c.notes.write(c.notes.shared(scheduledNotes, id), string(note))
}

// jobs gives the jobs that can fire in this session, by the paths of their notes.
func (c *Call) jobs() map[string]job {
	jobs := map[string]job{}
	for _, path := range c.notes.allShared(scheduledNotes) {
		var j job
		if note, _ := c.notes.read(path); json.Unmarshal([]byte(note), &j) == nil && (j.Durable || j.Session == c.Session || j.Process == c.Process) {
			jobs[path] = j
		}
	}
	return jobs
}

// noteScheduled reads a completed call of CronCreate.
func (c *Call) noteScheduled(input, response object) {
	if id := response.text("id"); id != "" {
		c.noteJob(id, job{
			Words: fingerprint(input.text("prompt")), Due: member[int64](response, "nextFireAt"),
			Recurring: member[bool](response, "recurring"), Durable: member[bool](response, "durable"),
		})
	}
}

// noteSchedule brings the notes in line with the jobs that a stop lists.
func (c *Call) noteSchedule(listed []object) {
	known := c.jobs()
	for path, j := range known {
		isListed := slices.ContainsFunc(listed, func(cron object) bool { return c.notes.shared(scheduledNotes, cron.text("id")) == path })
		// A one-time job that fired during the turn is off the list, but its prompt is yet to come.
		if !isListed && !j.Durable && (j.Recurring || !j.isDue()) {
			c.notes.forget(path)
		}
	}
	for _, cron := range listed {
		id := cron.text("id")
		c.noteJob(id, job{
			Words: fingerprint(cron.text("prompt")), Due: member[int64](cron, "next_fire_at"),
			Recurring: member[bool](cron, "recurring"), Durable: known[c.notes.shared(scheduledNotes, id)].Durable,
		})
	}
}

// wasScheduled reports whether a prompt is that of a job whose time has come. For a
// recurring job that is any time: a stop lists its next one, while the last may still be queued.
func (c *Call) wasScheduled(prompt string) bool {
	for path, j := range c.jobs() {
		if j.Words == fingerprint(prompt) && (j.Recurring || j.isDue()) {
			// The next stop notes a durable job again if it still exists.
			if !j.Recurring || j.Session != c.Session {
				c.notes.forget(path)
			}
			return true
		}
	}
	return false
}
