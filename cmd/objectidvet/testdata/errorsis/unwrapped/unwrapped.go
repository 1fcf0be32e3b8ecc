package unwrapped

import "github.com/objectid/objectid"

func returned() error { return objectid.ErrInvalid }

func passed(err error) bool { return err == objectid.ErrTimeRange }

var _ = returned() == objectid.ErrInvalid && passed(objectid.ErrTimeRange)
