//go:build darwin || freebsd

package host

import (
	"runtime"
	"syscall"
)

func readSystem() Facts {
	name := "kern.bootsessionuuid"
	if runtime.GOOS == "freebsd" {
		name = "kern.hostuuid"
	}
	uuid, _ := syscall.Sysctl(name) // empty on failure
	return Facts{UUID: uuid}
}
