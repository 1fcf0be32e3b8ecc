//go:build !go1.25 && goexperiment.synctest

package stress

import (
	"testing"
	"testing/synctest"
)

func TestFakeTimeStaysOut(t *testing.T) { checkRealTime(t, synctest.Run) }
