package sessionlog

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func fixture(t testing.TB, host string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + host + ".jsonl")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// describe gives a line for each event.
func describe(t *testing.T, r *Reader, log string) (lines []string) {
	t.Helper()
	for e, err := range r.events(strings.NewReader(log), Log{}) {
		if err != nil {
			t.Fatal(err)
		}
		line := fmt.Sprintln(e.Host, e.Session, e.Dir, e.Agent, e.Kind, e.Text, e.Tool, string(e.Input))
		if e.Existed {
			line += fmt.Sprintf("was %q", e.Original)
		}
		if e.Failed {
			line += " failed"
		}
		if e.Denied {
			line += " denied"
		}
		if e.Interrupted {
			line += " interrupted"
		}
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return lines
}

func TestLogsBecomeEvents(t *testing.T) {
	for host, want := range map[string][]string{
		"claude": {
			`claude s /p prompt fix it`,
			`claude s /p before Edit {"file_path":"/p/a.go"}`,
			`claude s /p before Bash {"command":"make"}`,
			`claude s /p after Bash {"command":"make"} failed`,
			`claude s /p after Edit {"file_path":"/p/a.go"} was "old"`,
			`claude s /p prompt and the docs`,
			`claude s /p stop Yes.`,
			`claude s /p compaction`,
			`claude s /p/sub prompt look`,
			`claude s /p/sub a1 before Read {}`,
			`claude s /p/sub stop interrupted`,
			`claude s /p/sub prompt one`,
			`claude s /p/sub stop`,
			`claude s /p/sub prompt two`,
			`claude s /p/sub stop`,
		},
		"codex": {
			`codex fork /p prompt fix it`,
			`codex fork /p before Bash {"command":"make"}`,
			`codex fork /p after Bash {"command":"make"} failed`,
			`codex fork /p before apply_patch {"command":"patch"}`,
			`codex fork /p after apply_patch {"command":"patch"}`,
			`codex fork /p stop`,
			`codex fork /p compaction`,
			`codex fork /p/sub prompt fix it`,
			`codex fork /p/sub before apply_patch {"command":"bad"}`,
			`codex fork /p/sub after apply_patch {"command":"bad"} failed`,
			`codex fork /p/sub before update_plan {"plan":[]}`,
			`codex fork /p/sub after update_plan {"plan":[]}`,
			`codex fork /p/sub stop interrupted`,
			`codex fork /p/sub prompt newer`,
			`codex fork /p/sub/deep before Bash {"command":"npm i"}`,
			`codex fork /p/sub/deep after Bash {"command":"npm i"} failed denied`,
			`codex fork /p before Bash {"command":"in a script"}`,
			`codex fork /p after Bash {"command":"in a script"}`,
			`codex fork /p/sub before apply_patch {"command":"*** Begin Patch\n*** Add File: /p/a\n+one\n*** End Patch\n"}`,
			`codex fork /p/sub after apply_patch {"command":"*** Begin Patch\n*** Add File: /p/a\n+one\n*** End Patch\n"}`,
			`codex fork /p/sub stop First try.`,
			`codex fork /p/sub stop Second try.`,
		},
	} {
		log := fixture(t, host)
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(log)
		if err != nil {
			t.Fatal(err)
		}
		for _, form := range []string{log, "\ufeff" + strings.ReplaceAll(log, "\n", "\r\n"), wide} {
			var r Reader
			if diff := cmp.Diff(want, describe(t, &r, form)); diff != "" {
				t.Errorf("%s (-want +got):\n%s", host, diff)
			}
			if want := (Counts{Lines: strings.Count(log, "\n"), Damaged: 1, Unknown: 1}); r.Counts != want {
				t.Errorf("%s: got %+v, want %+v", host, r.Counts, want)
			}
		}
	}
}

func TestAResumedSessionRepeatsNothing(t *testing.T) {
	for host, more := range map[string]string{
		"claude": `{"type":"user","uuid":"new","message":{"content":"more"}}`,
		"codex":  `{"type":"event_msg","payload":{"type":"user_message","message":"more"}}`,
	} {
		var r Reader
		describe(t, &r, fixture(t, host))
		got := describe(t, &r, fixture(t, host)+more)
		if len(got) != 2 || !strings.HasSuffix(got[0], "prompt more") || r.Repeated == 0 {
			t.Errorf("%s: got %q and %+v", host, got, r.Counts)
		}
	}
}

func TestAnOverlongLineIsSkipped(t *testing.T) {
	prompt := func(words string) string { return `{"type":"user","message":{"content":"` + words + "\"}}\n" }
	var r Reader
	got := describe(t, &r, prompt(strings.Repeat("x", maxLineBytes))+prompt("short"))
	if len(got) != 2 || got[0] != "claude prompt short" || r.Damaged != 1 {
		t.Errorf("got %d events and %+v", len(got), r.Counts)
	}
}

func TestMemoryIsBounded(t *testing.T) {
	s := session{reader: &Reader{}}
	const calls = 2*idsKept + 10
	for i := range 2 * maxWaiting {
		s.before("call"+strconv.Itoa(i), "Read", []byte("{}"), "")
	}
	seen := &s.reader.seen
	for i := range calls {
		seen.add(strconv.Itoa(i))
	}
	if held := len(seen.newer) + len(seen.older); len(s.waiting) > maxWaiting || held > 2*idsKept {
		t.Errorf("%d calls wait, and %d ids are held", len(s.waiting), held)
	}
	if seen.add(strconv.Itoa(calls - idsKept)) {
		t.Error("a recent id was forgotten")
	}
}

func TestAFailedReadIsReported(t *testing.T) {
	broken := errors.New("broken")
	var last error
	for _, last = range new(Reader).events(io.MultiReader(strings.NewReader(fixture(t, "codex")), iotest.ErrReader(broken)), Log{}) {
		continue
	}
	if !errors.Is(last, broken) {
		t.Errorf("got %v", last)
	}
}

// Whatever the log, a call begins once and ends at most once, after it began.
func FuzzEvents(f *testing.F) {
	f.Add(fixture(f, "claude"))
	f.Add(fixture(f, "codex"))
	f.Fuzz(func(t *testing.T, log string) {
		last := map[string]Kind{}
		for e, err := range new(Reader).events(strings.NewReader(log), Log{}) {
			if err != nil {
				t.Fatal(err)
			}
			if e.Kind == BeforeTool && last[e.Call] != "" || e.Kind == AfterTool && last[e.Call] != BeforeTool {
				t.Fatalf("%+v follows %q", e, last[e.Call])
			}
			last[e.Call] = e.Kind
		}
	})
}
