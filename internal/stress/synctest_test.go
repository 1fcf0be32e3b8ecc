//go:build go1.25

package stress

import (
	"testing"
	"testing/synctest"
)

func TestFakeTimeStaysOut(t *testing.T) {
	checkRealTime(t, func(f func()) { synctest.Test(t, func(*testing.T) { f() }) })
}
