//go:build !go1.25 && goexperiment.synctest

package stress

import (
	"testing"
	"testing/synctest"
)

func inBubble(_ *testing.T, f func()) { synctest.Run(f) }
