package calc

import "testing"

func TestHalf(t *testing.T) {
	if Half(3) != 1.5 {
		t.Fatal("half of 3")
	}
}
