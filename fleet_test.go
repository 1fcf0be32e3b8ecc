//go:build slow

package objectid

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

// sharedIdentities counts the processes that have the identity of an earlier one.
func sharedIdentities(fleet []identity) int {
	seen := map[identity]bool{}
	for _, who := range fleet {
		seen[who] = true
	}
	return len(fleet) - len(seen)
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
	t.Logf("%d pairs share an identity, and %d after Reseed", sharedIdentities(hashed), sharedIdentities(reseeded))
	assert.Less(t, sharedIdentities(hashed), 10, "24 bits give 3 on average")
	assert.LessOrEqual(t, sharedIdentities(reseeded), 1, "40 bits give one pair in 22,000 runs")
}

// docs/design.md gives the chance that two such processes collide in a second.
func TestTwoProcessesThatShareAnIdentity(t *testing.T) {
	const each, days = 100, 100
	h := &fakeHost{wall: today}
	one, other := generatorOf(newLaneSequence(identity{}, h.sources())), generatorOf(newLaneSequence(identity{}, h.sources()))
	collisions, duplicates := 0, uint64(0)
	for range days * day {
		_, a := one.reserve(each)
		_, b := other.reserve(each)
		if gap := max(a, b) - min(a, b); gap < each {
			collisions, duplicates = collisions+1, duplicates+each-gap
		}
		h.pass(1)
	}
	t.Logf("in %d days: %d collisions, which repeat %d IDs", days, collisions, duplicates)
	assert.InDelta(t, days*day*(each+each)/float64(1<<23), collisions, 85, "206 on average, give or take 14")
}
