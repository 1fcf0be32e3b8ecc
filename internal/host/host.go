// Package host reads the facts that tell this host, or this container, from
// others. It starts no subprocess.
package host

import "os"

// Facts describe one space of process IDs. A fact that cannot be read is empty.
type Facts struct {
	Name string // the hostname
	UUID string // Linux's boot id

	MachineID    string // the content of /etc/machine-id
	PIDNamespace string // the number of the process's PID namespace
	InitStart    string // when that namespace's PID 1 started, since the numbers are reused
}

// Read returns the facts about the running process's host.
func Read() Facts {
	facts := readProc("/", os.Getpid())
	facts.Name, _ = os.Hostname() // empty on failure, like any other fact
	return facts
}
