package store

import (
	"os"
	"path/filepath"
	"time"

	"github.com/flowgate/flowgate/internal/text"
)

// Memo is a short text that one of a session's processes leaves for a later one.
// Losing it loses no step.
type Memo string

func (s Store) memo(folder, session string) Memo {
	return Memo(filepath.Join(s.dir, folder, text.Digest(session)))
}

const announced = "announced"

// Announcement says that a session is about to start a run in the middle of a turn.
func (s Store) Announcement(session string) Memo { return s.memo(announced, session) }

// Announcements lists those of all sessions.
func (s Store) Announcements() []Memo {
	var memos []Memo
	for _, name := range names(filepath.Join(s.dir, announced)) {
		memos = append(memos, Memo(filepath.Join(s.dir, announced, name)))
	}
	return memos
}

// Rehearsal says that the session's call under way may outdate the suite that its hook has run.
func (s Store) Rehearsal(session string) Memo { return s.memo("rehearsed", session) }

// LastMessage holds what the person has yet to hear of a session's run that has ended.
func (s Store) LastMessage(session string) Memo { return s.memo("untold", session) }

// Consents holds the commands that a session's person has allowed, and the one last put to them.
func (s Store) Consents(session string) Memo { return s.memo("consents", session) }

// Put replaces the memo. It lies two folders below the one that ignores itself.
func (m Memo) Put(text string) error {
	folder := filepath.Dir(string(m))
	if err := (Store{dir: filepath.Dir(folder)}).create(filepath.Base(folder)); err != nil {
		return err
	}
	return os.WriteFile(string(m), []byte(text), 0o600)
}

// Exists reports whether there is a memo.
func (m Memo) Exists() bool {
	_, err := os.Stat(string(m))
	return err == nil
}

// Time is when the memo was put, or the zero time if there is none.
func (m Memo) Time() time.Time {
	if info, err := os.Stat(string(m)); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

// Read returns the memo, and leaves it.
func (m Memo) Read() (text string, found bool) {
	data, err := os.ReadFile(string(m))
	return string(data), err == nil
}

// Take returns the memo, once.
func (m Memo) Take() (text string, found bool) {
	text, found = m.Read()
	return text, found && os.Remove(string(m)) == nil
}
