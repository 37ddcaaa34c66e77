//go:build !windows

package hosts

import "os"

// hostProcess gives the id of the host. The installed command replaces its
// shell, so that is the parent.
func hostProcess() int { return os.Getppid() }
