package store

import (
	"encoding/json"
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/dynamic"
)

func TestLinesAreWhatTheStandardEncoderWrites(t *testing.T) {
	type untagged struct {
		world.Commit
		Plain int
	}
	values := []any{
		nil, "", "a \"quote\", a \\, <b>\n\t\x00\x7f é \u2028 \xff", []string(nil), []string{}, []byte("raw"), 1.5, new("text"), (*string)(nil),
		map[string]any(nil), map[string]any{"b": nil, "a\n": []any{1, map[string]any{}}, ",": ","}, map[int]bool{2: true},
		time.Now(), time.Time{}, untagged{Plain: 1}, struct{}{},
		Record{Seen: map[string]string{}},
	}
	for _, zero := range []any{Record{}, engine.Event{}, engine.Outcome{}, world.TestResult{}, world.Commit{}} {
		filled := reflect.New(reflect.TypeOf(zero)).Elem()
		fill(filled)
		values = append(values, zero, filled.Interface())
	}
	for _, value := range values {
		if got, want := string(appendJSON(nil, reflect.ValueOf(value))), dynamic.JSON(value); got != want {
			t.Errorf("%T:\n got %s\nwant %s", value, got, want)
		}
	}
}

func TestAVarThatIsNoNumberStillMakesValidJSON(t *testing.T) {
	if line := appendJSON(nil, reflect.ValueOf(dynamic.Plain([]any{math.Inf(1), math.NaN()}))); !json.Valid(line) {
		t.Errorf("not JSON: %s", line)
	}
}
