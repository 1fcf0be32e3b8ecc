package objectid_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/objectid/objectid"
)

func TestBadOptions(t *testing.T) {
	for cause, options := range map[string][]objectid.Option{
		"24 bits":                        {objectid.WithCounterStart(1 << 24)},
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
	for _, option := range []objectid.Option{objectid.WithRandomIdentity(), objectid.WithClock(time.Now), objectid.WithCounterStart(0)} {
		seen[identity(generator(t, option).New())] = true
		seen[identity(generator(t, option).New())] = true
	}
	assert.Len(t, seen, 7)
}

func TestAnAssignedIdentityHasNoLanes(t *testing.T) {
	g := generator(t, frozenAt(knownTime), knownIdentity(), objectid.WithCounterStart(0xffffff))
	assert.Equal(t, "4e71009ce0395a172fffffff", g.New().Hex())
	assert.Equal(t, "4e71009de0395a172f000000", g.New().Hex())
}
