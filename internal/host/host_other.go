//go:build !linux && !darwin && !freebsd

package host

func readSystem() Facts { return Facts{} }
