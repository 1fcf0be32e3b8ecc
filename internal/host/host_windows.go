package host

import (
	"syscall"
	"unsafe"
)

func readSystem() Facts { return Facts{UUID: machineGUID()} }

func machineGUID() string {
	path, _ := syscall.UTF16PtrFromString(`SOFTWARE\Microsoft\Cryptography`) // fails only on a NUL
	name, _ := syscall.UTF16PtrFromString("MachineGuid")

	// Without the second flag, a 32-bit program sees another copy of the key.
	const access = syscall.KEY_QUERY_VALUE | syscall.KEY_WOW64_64KEY
	var key syscall.Handle
	if syscall.RegOpenKeyEx(syscall.HKEY_LOCAL_MACHINE, path, 0, access, &key) != nil {
		return ""
	}
	defer func() { _ = syscall.RegCloseKey(key) }()

	var text [64]uint16 // a GUID has 36 characters
	size := uint32(unsafe.Sizeof(text))
	if syscall.RegQueryValueEx(key, name, nil, nil, (*byte)(unsafe.Pointer(&text)), &size) != nil {
		return ""
	}
	return syscall.UTF16ToString(text[:])
}
