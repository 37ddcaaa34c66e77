package store

import (
	"os"
	"path/filepath"

	"github.com/flowgate/flowgate/internal/text"
)

const watchesDir = "watches"

// Watch names the run in which standing rules follow a session. It is in no index.
func (s Store) Watch(session string) Run { return s.watch(text.Digest(session)) }

func (s Store) watch(id string) Run {
	return Run{store: s, ID: id, Dir: filepath.Join(s.dir, watchesDir, id), IsWatch: true}
}

// Watches lists the watch of every session that has one.
func (s Store) Watches() []Run {
	var watches []Run
	for _, id := range names(filepath.Join(s.dir, watchesDir)) {
		watches = append(watches, s.watch(id))
	}
	return watches
}

// HasFolder reports whether the run has been created.
func (r Run) HasFolder() bool {
	_, err := os.Stat(r.Dir)
	return err == nil
}

// RulesNews holds a digest of what a session's person was last told of an edit
// to the rules that has not been applied.
func (s Store) RulesNews(session string) Memo { return s.memo("rules-news", session) }

// RulesHold is there while an edit to the rules waits for a person's prompt.
func (s Store) RulesHold() Memo { return s.memo("rules-news", "\x00hold") }

// MoveWatch gives one session's watch to another, in place of any that it has.
func (s Store) MoveWatch(from, to string) {
	if old := s.Watch(from); from != to && old.HasFolder() {
		s.Watch(to).RemoveFolder()
		_ = os.Rename(old.Dir, s.Watch(to).Dir) // The work is then judged from here on.
	}
}
