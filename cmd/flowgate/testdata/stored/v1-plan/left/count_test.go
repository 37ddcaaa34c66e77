package words
import "testing"
func TestCount(t *testing.T) { if n := Count("To be or to")["to"]; n != 2 { t.Fatal(n) } }
