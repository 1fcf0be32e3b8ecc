//go:build !linux && !darwin && !freebsd && !windows

package host

func readSystem() Facts { return Facts{} }
