package eval

import (
	"strings"
	"testing"
	"time"
)

func TestLoopTime(t *testing.T) {
	env := newEnv(map[string]int{})
	env.deadline = time.Now().Add(-time.Second)
	if _, err := env.countTurn(nil); err == nil || !strings.Contains(err.Error(), "limit of 3s") {
		t.Errorf("a turn past the deadline gave %v", err)
	}
	if held, err := env.Holds(`all(1..3, probe("ok"))`); !held || err != nil {
		t.Errorf("the next expression has its own time, but gave %t, %v", held, err)
	}
}
