package view

import (
	"net/url"
	"strconv"
	"time"

	"github.com/flowgate/flowgate/cmd/internal/stats"
)

type statsAnswer struct {
	stats.Report
	Unreadable string `json:"unreadable,omitempty"`
}

// stats counts the last so many days, or with none all time.
func (p *project) stats(query url.Values) (statsAnswer, error) {
	var since time.Time
	if days, _ := strconv.Atoi(query.Get("days")); days > 0 {
		since = time.Now().AddDate(0, 0, -days)
	}
	report, unreadable := p.counter.Count(p.runner(""), since)
	return statsAnswer{Report: report, Unreadable: errorText(unreadable)}, nil
}
