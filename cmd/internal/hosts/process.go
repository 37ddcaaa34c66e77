package hosts

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"strings"
)

// Fields of a process's status, counted from the one after its name.
const (
	parentField    = 1
	startTimeField = 19
)

// processStatus gives one field, or "" on a system that has no /proc.
func processStatus(process string, field int) string {
	status, _ := os.ReadFile("/proc/" + process + "/stat")
	if fields := strings.Fields(string(status[bytes.LastIndexByte(status, ')')+1:])); field < len(fields) {
		return fields[field]
	}
	return ""
}

// ancestors lists the processes above this one, as far as the system shows them.
func ancestors() []string {
	var above []string
	for next := strconv.Itoa(os.Getppid()); next != "" && !slices.Contains(above, next); next = processStatus(next, parentField) {
		above = append(above, next)
	}
	return above
}

// lifetime tells a process from an earlier one that had its id, as is usual in
// containers.
func lifetime(process string) string { return process + "@" + processStatus(process, startTimeField) }

// IsGone reports whether a host's process is known to have ended. Only Linux
// tells.
func IsGone(process string) bool {
	return process != "" && processStatus("self", parentField) != "" && processStatus(process, parentField) == ""
}
