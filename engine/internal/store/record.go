package store

import (
	"time"

	"github.com/flowgate/flowgate/engine"
)

// Record is all that is known of a run after one step.
type Record struct {
	Version int        `json:"v"`
	Seq     int        `json:"seq"`
	Run     engine.Run `json:"run"`
	Owner   Owner      `json:"owner,omitzero"`
	// Pin names the stored program that the run follows.
	Pin string `json:"pin"`
	// Checkout is a digest of the linked worktree that the main agent is in, if any.
	Checkout string `json:"checkout,omitempty"`
	// Unmoved marks a default run that is not yet worth a record.
	Unmoved bool      `json:"unmoved,omitempty"`
	Started time.Time `json:"started"`
	Updated time.Time `json:"updated"`
	// Seen holds a digest of each artifact's content as last journalled, so
	// that an unchanged one is not stored again.
	Seen map[string]string `json:"seen,omitempty"`
}

// Exists is false for a run whose first step was never recorded.
func (r Record) Exists() bool { return r.Seq > 0 }

// IsOpen reports whether the run is active or paused.
func (r Record) IsOpen() bool { return r.Exists() && !r.Run.Over() }

func (r Record) belongsIn(index Index) bool {
	switch index {
	case Unmoved:
		return r.IsOpen() && r.Unmoved
	case Unowned:
		return r.IsOpen() && r.Owner.Session == ""
	default:
		return r.IsOpen() && !r.Unmoved
	}
}

// Owner is the session that a run holds to its flow.
type Owner struct {
	Session string `json:"session,omitempty"`
	Host    string `json:"host,omitempty"`
	Process string `json:"process,omitempty"`
	// Ended is why the session ended, until it is heard from again.
	Ended string `json:"ended,omitempty"`
}
