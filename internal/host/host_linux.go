package host

import (
	"os"
	"strconv"
	"strings"
)

func readSystem() Facts {
	facts := readProc("/", os.Getpid())
	facts.ClockOffset = clockOffset(readClock)
	return facts
}

// readProc reads Linux's facts about the process pid from the file system at
// root, which ends in a slash.
func readProc(root string, pid int) Facts {
	read := func(path string) string {
		content, _ := os.ReadFile(root + path)
		return strings.TrimSpace(string(content))
	}
	facts := Facts{BootID: read("proc/sys/kernel/random/boot_id")}
	facts.PIDNamespace, _ = os.Readlink(root + "proc/self/ns/pid")

	// If /proc knows this process by another number, it belongs to an outer
	// namespace, and its PID 1 is not ours.
	if self, _ := os.Readlink(root + "proc/self"); self == strconv.Itoa(pid) {
		facts.InitStart = startTime(read("proc/1/stat"))
	}
	return facts
}

// startTime returns field 22 of a process's stat file. Field 2 is a name in
// parentheses, which may itself hold spaces and parentheses, so count from field 3.
func startTime(stat string) string {
	const wanted, afterName = 22, 3
	fields := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
	if len(fields) <= wanted-afterName {
		return ""
	}
	return fields[wanted-afterName]
}
