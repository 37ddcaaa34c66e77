package main

import "testing/fstest"

// greeter is the project as the session finds it.
func greeter() fstest.MapFS {
	return fstest.MapFS{
		"go.mod": {Data: []byte("module greeter\n\ngo 1.21\n")},
		"greet.go": {Data: []byte(`package greeter

func Greet(name string) string { return "Hello!" }
`)},
		"greet_test.go": {Data: []byte(`package greeter

import "testing"

func TestNoName(t *testing.T) {
	if got := Greet(""); got != "Hello!" {
		t.Errorf("got %q", got)
	}
}
`)},
	}
}
