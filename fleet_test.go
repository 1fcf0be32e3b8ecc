//go:build slow

package objectid

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

// duplicatesInADay counts the IDs that processes with these identities repeat, at
// 100 IDs a second each. Only those that share an identity can repeat any.
func duplicatesInADay(fleet []identity) (pairs, duplicates int) {
	seen := map[identity]bool{}
	for _, who := range fleet {
		if !seen[who] {
			seen[who] = true
			continue
		}
		pairs++
		h := &fakeHost{wall: today}
		one, other := generatorOf(newLaneSequence(who, h.sources())), generatorOf(newLaneSequence(who, h.sources()))
		for range day {
			_, a := one.reserve(100)
			_, b := other.reserve(100)
			duplicates += int(100 - min(max(a, b)-min(a, b), 100))
			h.pass(1)
		}
	}
	return pairs, duplicates
}

func TestAFleetWithOnePID(t *testing.T) {
	borrowProcessSequence(t)
	var hashed, reseeded []identity
	for i := range 10_000 {
		facts := someHost
		facts.BootID = strconv.Itoa(i)
		hashed = append(hashed, withPID(machineOf(facts), 5000))

		Reseed()
		reseeded = append(reseeded, identityIn(New()))
	}

	pairs, duplicates := duplicatesInADay(hashed)
	t.Logf("default: %d pairs share an identity, and repeat %d IDs in a day", pairs, duplicates)
	assert.Less(t, pairs, 10, "24 bits give 3 on average")

	pairs, duplicates = duplicatesInADay(reseeded)
	t.Logf("after Reseed: %d pairs share an identity, and repeat %d IDs in a day", pairs, duplicates)
	assert.LessOrEqual(t, pairs, 1, "40 bits give one pair in 22,000 runs")
}
