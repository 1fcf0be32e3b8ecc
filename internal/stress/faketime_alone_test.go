//go:build slow && (go1.25 || goexperiment.synctest)

package stress

import (
	"os"
	"testing"
	"time"
)

// The child has set time.Local.
func TestFakeTimeStaysOutInAnyLocalZone(t *testing.T) {
	runAlone(t, "TestFakeTimeStaysOut", func(*os.Process) {})
}

func TestAnOrdinaryProcessKeepsItsIdentityInAndOutOfFakeTime(t *testing.T) {
	if !isAlone() {
		runAlone(t, t.Name(), func(*os.Process) {})
		return
	}
	check := ordinaryIdentityCheck(t)
	for range 2 { // each check starts a real second
		time.Sleep(time.Second)
		inBubble(t, func() { time.Sleep(time.Hour); check() })
		time.Sleep(time.Second)
		check()
	}
}
