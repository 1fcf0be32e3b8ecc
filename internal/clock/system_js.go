package clock

import (
	"syscall/js"
	"time"
)

// systemTime asks JavaScript, since this platform has no Gettimeofday.
func systemTime() time.Time {
	return time.UnixMilli(int64(js.Global().Get("Date").Call("now").Float()))
}
