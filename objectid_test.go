package objectid_test

import (
	"encoding/hex"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

func TestKnownValues(t *testing.T) {
	for _, c := range []struct {
		hex, time, machine string
		pid                uint16
		counter            uint32
	}{
		{knownHex, "2011-09-14 19:29:32", "e0395a", 5935, 1},
		{"5294e1005e953e0dcbc515db", "2013-11-26 17:57:20", "5e953e", 3531, 12916187},
		{"54759eb3c090d83494e2d804", "2014-11-26 09:34:43", "c090d8", 13460, 14866436},
		{zeroHex, "1970-01-01 00:00:00", "000000", 0, 0},
		{"7fffffff0000000000000000", "2038-01-19 03:14:07", "000000", 0, 0},
		{"800000000000000000000000", "2038-01-19 03:14:08", "000000", 0, 0},
		{topHex, "2106-02-07 06:28:15", "ffffff", 65535, 16777215},
	} {
		id := objectid.MustParse(c.hex)
		machine := id.Machine()
		assert.Equal(t, c.time, id.Timestamp().Format(time.DateTime))
		assert.Same(t, time.UTC, id.Timestamp().Location())
		assert.Equal(t, c.machine, hex.EncodeToString(machine[:]))
		assert.Equal(t, c.pid, id.PID())
		assert.Equal(t, c.counter, id.Counter())
		assert.Equal(t, c.hex == zeroHex, id.IsZero())

		late := id.Timestamp().Add(time.Second - 1).In(time.FixedZone("", -7*3600))
		built, err := objectid.FromParts(late, machine, c.pid, c.counter)
		require.NoError(t, err)
		assert.Equal(t, c.hex, built.Hex())
	}
}

func TestFromBytes(t *testing.T) {
	raw := []byte(knownRaw)
	id, err := objectid.FromBytes(raw)
	require.NoError(t, err)
	clear(raw)
	assert.Equal(t, knownHex, id.Hex())

	for _, n := range []int{0, 11, 13, 24, 10 << 20} {
		_, err := objectid.FromBytes(make([]byte, n))
		assertInvalid(t, err, "bytes, want 12")
	}
}

func TestTimesOutOfRange(t *testing.T) {
	for _, at := range []time.Time{{}, time.Unix(0, -1), time.Unix(1<<32, 0), time.Date(2107, 1, 1, 0, 0, 0, 0, time.UTC)} {
		_, partsErr := objectid.FromParts(at, [3]byte{}, 0, 0)
		_, newErr := objectid.NewAt(at)
		for _, err := range []error{partsErr, newErr} {
			assert.ErrorIs(t, err, objectid.ErrTimeRange)
			assertInvalid(t, err, at.UTC().Format(time.RFC3339))
		}
	}
}

func TestFromPartsRefusesAWideCounter(t *testing.T) {
	_, err := objectid.FromParts(knownTime, [3]byte{}, 0, 1<<24)
	assertInvalid(t, err, "24 bits")
}

func TestAllocations(t *testing.T) {
	ids, room, text := make([]objectid.ID, 1000), make([]byte, 0, 24), []byte(knownHex)
	quoted := []byte(`"` + knownHex + `"`)
	oid, stored := []byte(spell(`{ "$oid": "#" }`)), any(knownHex)
	at := knownTime
	ticking := generator(t, objectid.WithClock(func() time.Time { at = at.Add(time.Second); return at }))
	limited := generator(t, objectid.WithMaxHold(time.Second))

	free := map[string]func(){
		"New":           func() { sinkID = objectid.New() },
		"Fill":          func() { objectid.Fill(ids) },
		"a new second":  func() { sinkID = ticking.New() },
		"WithMaxHold":   func() { sinkID = limited.New() },
		"NewAt":         func() { sinkID, _ = objectid.NewAt(knownTime) },
		"Parse":         func() { sinkID, _ = objectid.Parse(string(text)) },
		"IsValid":       func() { sinkBool = objectid.IsValid(knownHex) || objectid.IsValid("no") },
		"AppendText":    func() { sinkBytes, _ = known.AppendText(room) },
		"Compare":       func() { sinkInt = known.Compare(untouched) },
		"UnmarshalText": func() { _ = sinkID.UnmarshalText(text) },
		"UnmarshalJSON": func() { _ = sinkID.UnmarshalJSON(quoted) },
		"$oid":          func() { _ = sinkID.UnmarshalJSON(oid) },
		"ParseAny":      func() { sinkID, _ = objectid.ParseAny(string(text)) },
		"ScanRedis":     func() { _ = sinkID.ScanRedis(string(text)) },
		"Scan":          func() { _ = new(objectid.ID).Scan(stored) },
		"NullID.Scan":   func() { _ = new(objectid.NullID).Scan(stored) },
	}
	if builtWith("-race", "true") {
		delete(free, "a new second") // there crypto/rand moves its argument to the heap
	}
	for name, f := range free {
		assert.Zero(t, testing.AllocsPerRun(100, f), name)
	}
	assert.LessOrEqual(t, testing.AllocsPerRun(100, func() { sinkString = known.Hex() }), 1.0)
}
