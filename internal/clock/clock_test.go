package clock

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestUnixAgreesWithTimeNow(t *testing.T) {
	for range 10_000 {
		before, got, after := time.Now().Unix(), Unix(), time.Now().Unix()
		require.LessOrEqual(t, before, got)
		require.LessOrEqual(t, got, after)
	}
}
