package hosts

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"
)

// hostProcess gives the id of the host. No shell of Windows is replaced by its
// command, so each hook has shells of its own between it and the host.
func hostProcess() int {
	const mostShells = 4
	id := os.Getppid()
	for range mostShells {
		program, parent := describeProcess(id)
		if !slices.Contains([]string{"powershell.exe", "pwsh.exe", "cmd.exe", "bash.exe", "sh.exe"}, program) {
			break
		}
		id = parent
	}
	return id
}

// describeProcess gives no program for a process that cannot be looked at.
func describeProcess(id int) (program string, parent int) {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(id))
	if err != nil {
		return "", 0
	}
	defer func() { _ = windows.CloseHandle(process) }()
	var info windows.PROCESS_BASIC_INFORMATION
	path := make([]uint16, windows.MAX_LONG_PATH)
	length := uint32(len(path))
	if windows.QueryFullProcessImageName(process, 0, &path[0], &length) != nil ||
		windows.NtQueryInformationProcess(process, windows.ProcessBasicInformation, unsafe.Pointer(&info), uint32(unsafe.Sizeof(info)), nil) != nil {
		return "", 0
	}
	return strings.ToLower(filepath.Base(windows.UTF16ToString(path[:length]))), int(info.InheritedFromUniqueProcessId)
}
