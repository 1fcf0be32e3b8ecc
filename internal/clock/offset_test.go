package clock

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestWhichReadingOfTheOffsetCounts(t *testing.T) {
	const ms, last = time.Millisecond, time.Hour
	for name, c := range map[string]struct {
		readings []time.Duration
		want     time.Duration
	}{
		"a pause":            {[]time.Duration{last - 500*ms, last, last}, last},
		"a short pause":      {[]time.Duration{last - ms - 1, last, last}, last},
		"two pauses":         {[]time.Duration{last - 500*ms, last, last - 300*ms, last + 1, last + 1}, last + 1},
		"a step":             {[]time.Duration{last + 500*ms, last + 501*ms}, last + 501*ms},
		"a step and a pause": {[]time.Duration{0, 500 * ms, 500 * ms}, 500 * ms},
		"no two agree":       {[]time.Duration{0, 2 * ms, 4 * ms, 6 * ms, 8 * ms}, last},
	} {
		left := c.readings[1:]
		assert.Equal(t, c.want, confirmOffset(c.readings[0], last, func() (offset time.Duration, _ time.Time) {
			offset, left = left[0], left[1:]
			return offset, time.Time{}
		}), name)
		assert.Empty(t, left, name)
	}
}

func TestTheOffsetStandsStillWhileTimePasses(t *testing.T) {
	before := Offset(0)
	time.Sleep(150 * time.Millisecond)
	assert.Less(t, (Offset(before) - before).Abs(), 50*time.Millisecond)
}
