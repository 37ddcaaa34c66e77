package sessionlog

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"
)

// Log is one file, with what its first lines say.
type Log struct {
	Path  string
	Size  int64
	Began time.Time
	// Dir is the folder that it began in, or "" if it does not say.
	Dir string
	// Agent is the id of the subagent whose log it is, and AgentType its type.
	Agent, AgentType string

	// id is what its subagents' logs name as their parent.
	id, parent string
}

// Session is the log of a main agent, with those of its subagents.
type Session struct {
	Log
	Subagents []Log
}

// Skipped is a file that could not be read as a log.
type Skipped struct {
	Path string `json:"path"`
	Why  string `json:"why"`
}

// Open finds the sessions in files and folders, oldest first. The error is for a path that is not there.
func Open(paths []string) ([]Session, []Skipped, error) {
	var found search
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil, nil, fmt.Errorf("%s: there is no such file or folder", path)
		case err != nil:
			return nil, nil, err
		case info.IsDir():
			found.folder(path)
		default:
			found.file(path)
			// Claude Code keeps the subagents' logs in a folder of the same name.
			found.folder(filepath.Join(strings.TrimSuffix(path, ".jsonl"), "subagents"))
		}
	}
	return found.sessions(), found.skipped, nil
}

// Homes are the folders in which the two hosts keep their own files.
type Homes struct{ Claude, Codex string }

// Find gives the sessions that began in a project or below it, oldest first.
// The project may have several names, through symbolic links.
func (h Homes) Find(projects ...string) ([]Session, []Skipped) {
	var found search
	folders, _ := os.ReadDir(filepath.Join(h.Claude, "projects")) // The person may not use this host.
	for _, folder := range folders {
		if slices.ContainsFunc(projects, func(project string) bool { return strings.HasPrefix(folder.Name(), slug(project)) }) {
			found.folder(filepath.Join(h.Claude, "projects", folder.Name()))
		}
	}
	found.folder(filepath.Join(h.Codex, "sessions"))
	found.folder(filepath.Join(h.Codex, "archived_sessions"))
	sessions := slices.DeleteFunc(found.sessions(), func(s Session) bool {
		return !slices.ContainsFunc(projects, func(project string) bool {
			relative, err := filepath.Rel(project, s.Dir)
			return err == nil && filepath.IsLocal(relative)
		})
	})
	// The hosts leave files without a session, and nobody named those.
	return sessions, slices.DeleteFunc(found.skipped, func(s Skipped) bool { return s.Why == notALog })
}

// slug is how Claude Code begins the name of a project's folder.
func slug(project string) string {
	const mostKept = 200
	name := strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '-'
	}, project)
	return name[:min(len(name), mostKept)]
}

const notALog = "it holds no session of Claude Code or Codex, whose logs have one JSON object on each line"

type search struct {
	logs    []Log
	skipped []Skipped
	met     map[string]bool
}

func (f *search) folder(folder string) {
	// The slash follows a folder that is itself a symbolic link.
	_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch name := strings.ToLower(path); {
		case errors.Is(err, fs.ErrPermission):
			f.skipped = append(f.skipped, Skipped{path, reason(err)})
		case err == nil && !entry.IsDir() && (strings.HasSuffix(name, ".jsonl") || isCompressed(name)):
			f.file(path)
		}
		return nil
	})
}

func isCompressed(path string) bool {
	return strings.HasSuffix(path, ".jsonl.zst") || strings.HasSuffix(path, ".jsonl.gz")
}

func (f *search) file(path string) {
	if f.met == nil {
		f.met = map[string]bool{}
	}
	if path = filepath.Clean(path); f.met[path] {
		return
	}
	f.met[path] = true
	if log, err := readHead(path); err != nil {
		f.skipped = append(f.skipped, Skipped{path, reason(err)})
	} else {
		f.logs = append(f.logs, log)
	}
}

func reason(err error) string {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return err.Error()
}

// readHead reads a log up to the first line that names its folder.
func readHead(path string) (Log, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return Log{}, err
	case isCompressed(path):
		return Log{}, errors.New("it is compressed; unpack a copy, and name that")
	case !info.Mode().IsRegular():
		return Log{}, errors.New("it is not a regular file; save it as one")
	}
	file, err := os.Open(path)
	if err != nil {
		return Log{}, err
	}
	defer file.Close()
	s := &session{reader: &Reader{}}
	for line, err := range lines(file) {
		if err != nil {
			return Log{}, err
		}
		if s.events = nil; s.dir != "" {
			break
		}
		s.read(line)
	}
	if s.host == "" {
		return Log{}, errors.New(notALog)
	}
	log := Log{Path: path, Size: info.Size(), Began: s.now, Dir: s.dir, id: s.id, parent: s.parent, AgentType: s.role}
	if s.agent != "" {
		var meta struct{ AgentType string }
		data, _ := os.ReadFile(strings.TrimSuffix(path, ".jsonl") + ".meta.json")
		_ = json.Unmarshal(data, &meta) // Older clients do not record the type.
		log.id, log.parent, log.AgentType = s.agent, s.id, meta.AgentType
	}
	return log, nil
}

// sessions puts each subagent's log with its session's. One whose session is
// not among the logs stands alone.
func (f *search) sessions() []Session {
	// Parents come first. So does the longer of two copies of a growing log, which the other then only repeats.
	slices.SortFunc(f.logs, func(a, b Log) int {
		return cmp.Or(min(len(a.parent), 1)-min(len(b.parent), 1), a.Began.Compare(b.Began), cmp.Compare(b.Size, a.Size), cmp.Compare(a.Path, b.Path))
	})
	var sessions []Session
	holders := map[string]int{}
	for _, log := range f.logs {
		at, isHeld := holders[log.parent]
		if isHeld {
			log.Agent = cmp.Or(log.id, log.Path)
			sessions[at].Subagents = append(sessions[at].Subagents, log)
		} else {
			at, log.AgentType = len(sessions), ""
			sessions = append(sessions, Session{Log: log})
		}
		if _, known := holders[log.id]; !known && log.id != "" {
			holders[log.id] = at
		}
	}
	return sessions
}
