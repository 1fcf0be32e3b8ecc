package objectid_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

func TestBadOptions(t *testing.T) {
	for cause, options := range map[string][]objectid.Option{
		"24 bits":                   {objectid.WithCounterStart(1 << 24)},
		"WithMaxHold(999ms)":        {objectid.WithMaxHold(999 * time.Millisecond)},
		"WithMaxHold(-1s)":          {objectid.WithMaxHold(-time.Second)},
		"two different WithMaxHold": {objectid.WithMaxHold(time.Second), objectid.WithMaxHold(time.Hour)},
		"two different WithAfter":   {objectid.WithAfter(known), objectid.WithAfter(objectid.ID{})},
		"WithMaxHold, which changes the identity, and WithIdentity": {knownIdentity(), objectid.WithMaxHold(time.Second)},
		"WithMaxHold, which limits the hold, and WithAfter":         {objectid.WithMaxHold(time.Second), objectid.WithAfter(objectid.ID{})},
		"WithAfter(ffffffff0000000000000000), which leaves no room": {objectid.WithAfter(objectid.MustParse("ffffffff0000000000000000"))},
		"WithAfter(ffffffffe0395a172fffffff), which leaves no room": {knownIdentity(), objectid.WithAfter(objectid.MustParse("ffffffffe0395a172fffffff"))},
		"nil clock":                      {objectid.WithClock(nil)},
		"zero Option":                    {{}},
		"both WithIdentity":              {knownIdentity(), objectid.WithRandomIdentity()},
		"and WithRandomIdentity":         {objectid.WithRandomIdentity(), knownIdentity()},
		"two different WithIdentity":     {knownIdentity(), objectid.WithIdentity(known.Machine(), 1)},
		"two different WithCounterStart": {objectid.WithCounterStart(0), objectid.WithCounterStart(1)},
		"two WithClock":                  {frozenAt(knownTime), objectid.WithClock(time.Now)},
	} {
		g, err := objectid.NewGenerator(options...)
		assertInvalid(t, err, cause)
		assert.Nil(t, g)
	}
}

func TestRepeatedOptionsAgree(t *testing.T) {
	start := objectid.WithCounterStart(1)
	assert.Equal(t, known, generator(t, frozenAt(knownTime), knownIdentity(), knownIdentity(), start, start).New())
}

func TestAnOwnCounterHasAnOwnIdentity(t *testing.T) {
	seen := map[[5]byte]bool{identity(objectid.New()): true}
	for _, option := range []objectid.Option{
		objectid.WithRandomIdentity(), objectid.WithClock(time.Now), objectid.WithCounterStart(0),
		objectid.WithMaxHold(time.Second), objectid.WithAfter(objectid.ID{}),
	} {
		seen[identity(generator(t, option).New())] = true
		seen[identity(generator(t, option).New())] = true
	}
	assert.Len(t, seen, 11)
}

func TestAnAssignedIdentityHasNoLanes(t *testing.T) {
	g := generator(t, frozenAt(knownTime), knownIdentity(), objectid.WithCounterStart(0xffffff))
	assert.Equal(t, "4e71009ce0395a172fffffff", g.New().Hex())
	assert.Equal(t, "4e71009de0395a172f000000", g.New().Hex())
}

func TestMaxHold(t *testing.T) {
	const year = 365 * 24 * 60 * 60
	for _, limit := range []time.Duration{10 * time.Second, 10*time.Second + 999*time.Millisecond} {
		var now int64
		g := generator(t, objectid.WithMaxHold(limit), objectid.WithClock(func() time.Time { return time.Unix(now, 0) }))
		last := g.New()
		for _, c := range []struct {
			clock, want int64
			renewed     bool
		}{
			{100, 100, false},
			{90, 100, false},
			{89, 89, true},
			{year, year, false},
			{101, 101, true},
			{1 << 33, 1<<32 - 1, false},
			{102, 102, true},
			{-100, 0, true},
			{-200, 0, false},
		} {
			now = c.clock
			id := g.New()
			assert.Equal(t, c.want, id.Timestamp().Unix(), c)
			assert.Equal(t, c.renewed, identity(id) != identity(last), c)
			assert.Equal(t, c.renewed, id.Less(last), c)
			last = id
		}
	}
}

func TestNewAtKeepsItsOrderWhenAHoldEnds(t *testing.T) {
	now := knownTime
	g := generator(t, objectid.WithMaxHold(time.Second), objectid.WithClock(func() time.Time { return now }))
	g.New()
	before, err := g.NewAt(knownTime)
	require.NoError(t, err)
	now = now.Add(-time.Hour)
	g.Fill(make([]objectid.ID, 3))
	after, err := g.NewAt(knownTime)
	require.NoError(t, err)
	assert.True(t, before.Less(after))
	assert.LessOrEqual(t, suffixOf(after)-suffixOf(before), uint64(1<<24), "one leap at most")
}

func TestAfter(t *testing.T) {
	for last, want := range map[string]string{
		knownHex:                   "4e71009ce0395a172f000002",
		"4e7100ffe0395a172f123456": "4e7100ffe0395a172f123457", // ahead of the clock
		"4e71009ce0395a172fffffff": "4e71009de0395a172f000000",
		"4e71009be0395a172f123456": "4e71009ce0395a172f000007", // behind it
		"ffffffffe0395a172ffffffe": "ffffffffe0395a172fffffff",
		"4e71009ce0395a172e000001": "4e71009de0395a172f000007", // another PID
		"4e71009cffffff172f000001": "4e71009de0395a172f000007", // another machine
		"fffffffeffffffffffffffff": "ffffffffe0395a172f000007",
		zeroHex:                    "4e71009ce0395a172f000007",
	} {
		g := generator(t, objectid.WithAfter(objectid.MustParse(last)), frozenAt(knownTime), knownIdentity(), objectid.WithCounterStart(7))
		assert.Equal(t, want, g.New().Hex(), last)
	}

	random := generator(t, objectid.WithAfter(objectid.MaxAt(knownTime)), frozenAt(knownTime))
	assert.Equal(t, knownTime.Add(time.Second), random.New().Timestamp())
	atTheEpoch := generator(t, objectid.WithAfter(objectid.ID{}), frozenAt(time.Unix(0, 0)))
	assert.Zero(t, atTheEpoch.New().Timestamp().Unix())
}
