package store

import (
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// fill sets every stored field below a value to something that is not zero, so
// that a field added later cannot be left out of the cache unnoticed.
func fill(value reflect.Value) {
	switch value.Kind() {
	case reflect.Struct:
		if value.Type() == reflect.TypeFor[time.Time]() {
			value.Set(reflect.ValueOf(time.Unix(1_800_000_000, 123)))
			return
		}
		for i := range value.NumField() {
			if field := value.Type().Field(i); field.IsExported() && field.Tag.Get("json") != "-" {
				fill(value.Field(i))
			}
		}
	case reflect.Map:
		item := reflect.New(value.Type().Elem()).Elem()
		fill(item)
		value.Set(reflect.MakeMap(value.Type()))
		value.SetMapIndex(reflect.ValueOf("key"), item)
	case reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		fill(value.Index(0))
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fill(value.Elem())
	case reflect.Interface:
		value.Set(reflect.ValueOf([]any{"text", 7, 1.5, true, nil, map[string]any{"a": []any{}}}))
	case reflect.String:
		value.SetString("text")
	case reflect.Bool:
		value.SetBool(true)
	case reflect.Uint32:
		value.SetUint(1 << 31)
	default:
		value.SetInt(1)
	}
}

func TestTheCacheAndTheJournalGiveTheSameRecord(t *testing.T) {
	var record Record
	fill(reflect.ValueOf(&record).Elem())
	run := Open(t.TempDir()).NewRun("flow")
	if err := run.Create(); err != nil {
		t.Fatal(err)
	}
	if err := run.Commit(Record{}, record, struct{}{}); err != nil {
		t.Fatal(err)
	}
	journal, _ := os.Stat(run.journal())
	if cached, ok := run.cached(journal); !ok || !cmp.Equal(cached, record) {
		t.Errorf("from the cache (%t):\n%s", ok, cmp.Diff(record, cached))
	}

	// An edit of the journal outdates the cache, also if the size stays.
	text, _ := os.ReadFile(run.journal())
	if err := os.WriteFile(run.journal(), []byte(strings.Replace(string(text), `"seq":1`, `"seq":2`, 1)), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := os.Chtimes(run.journal(), time.Time{}, journal.ModTime().Add(time.Millisecond)); err != nil {
		t.Fatal(err)
	}
	record.Seq = 2
	if loaded, err := run.Load(); err != nil || !cmp.Equal(loaded, record) {
		t.Errorf("from the journal (%v):\n%s", err, cmp.Diff(record, loaded))
	}
}
