//go:build darwin || freebsd

package host

import (
	"runtime"
	"syscall"
)

func readSystem() Facts {
	name := "kern.bootsessionuuid"
	if runtime.GOOS == "freebsd" {
		name = "kern.boot_id" // 16 raw bytes
	}
	id, _ := syscall.Sysctl(name) // empty on failure
	return Facts{BootID: id}
}
