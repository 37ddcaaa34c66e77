package hosts

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestTheHostIsFoundAboveTheHooksShell(t *testing.T) {
	if os.Getenv("AS_HOOK") != "" {
		fmt.Printf("host %d.\n", hostProcess())
		return
	}
	hook := exec.Command("cmd", "/c", os.Args[0], "-test.run", t.Name())
	hook.Env = append(os.Environ(), "AS_HOOK=1")
	if output, err := hook.CombinedOutput(); err != nil || !strings.Contains(string(output), fmt.Sprintf("host %d.", os.Getpid())) {
		t.Errorf("this is process %d, but the hook says %s (%v)", os.Getpid(), output, err)
	}
}
