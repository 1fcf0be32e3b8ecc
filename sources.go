package objectid

import (
	"crypto/rand"
	"encoding/binary"
	"time"

	"github.com/objectid/objectid/internal/clock"
)

// sources are what a sequence asks of the world outside. The zero value is the system.
type sources struct {
	clock  func() clock.Reading
	start  func() uint32 // the counter's first value in a new second
	offset func() time.Duration
}

func (from *sources) now() clock.Reading {
	if from.clock != nil {
		return from.clock()
	}
	return clock.Now()
}

// clockOffset is [clock.Offset] on the system's clock. On any other, it stands still.
func (from *sources) clockOffset() time.Duration {
	switch {
	case from.offset != nil:
		return from.offset()
	case from.clock == nil:
		return clock.Offset()
	}
	return 0
}

// firstCounter is by default in the lower half of the counter's range, which leaves
// room for 8,388,608 IDs before a carry.
func (from *sources) firstCounter() uint32 {
	if from.start != nil {
		return from.start()
	}
	return uint32(random() & (maxCounter >> 1))
}

// random asks the system each time. A generator of our own would give the same
// numbers in every clone of a memory snapshot.
func random() uint64 {
	var b [8]byte
	_, _ = rand.Read(b[:]) // documented never to fail
	return binary.BigEndian.Uint64(b[:])
}
