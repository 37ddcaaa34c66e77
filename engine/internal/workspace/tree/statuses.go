package tree

import (
	"time"

	"github.com/flowgate/flowgate/engine/internal/wire"
)

// Statuses keeps, by folder, what `git status` has just said, so that the rules
// and the run of one hook need not both ask. Whoever changes a file clears it.
type Statuses map[string]status

type status struct {
	output       string
	began, ended int64
}

// statusLife is how long an answer serves. Others may change files at any
// time, so a step that has waited for something asks again.
const statusLife = 250 * time.Millisecond

func (known Statuses) ask(s *Scan) (status, error) {
	if last, ok := known[s.dir]; ok && time.Since(time.Unix(0, last.ended)).Abs() < statusLife {
		return last, nil
	}
	args := []string{"status", "--porcelain=v2", "-z", "-uall", "--branch", "--no-ahead-behind", "--no-renames", "--ignore-submodules=none"}
	if s.prefix != "" {
		args = append(args, "--", ".")
	}
	output, err := git(s.dir, "", args...)
	answer := status{output: output, began: s.began.UnixNano(), ended: time.Now().UnixNano()}
	if err == nil {
		known[s.dir] = answer
	}
	return answer, err
}

// Encode writes the answers for another process of the same program.
func (known Statuses) Encode() []byte { return wire.Encode(known.code) }

// Adopt takes in those of another process's answers that were asked for after a moment.
func (known Statuses) Adopt(encoded []byte, after time.Time) {
	var theirs Statuses
	if !wire.Decode(encoded, theirs.code) {
		return
	}
	for dir, answer := range theirs {
		if answer.began > after.UnixNano() {
			known[dir] = answer
		}
	}
}

func (known *Statuses) code(c *wire.Coder) {
	wire.Map(c, (*map[string]status)(known), func(c *wire.Coder, answer *status) {
		c.String(&answer.output)
		c.Int64(&answer.began)
		c.Int64(&answer.ended)
	})
}
