package interop

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

// These tests measure the identities of clones that docs/performance.md reports.

const clones = 6

// An answer is what one program of a guest made.
type answer struct {
	pid              uint16
	ours, oursAt     objectid.ID // from New and NewAt
	driver, driverAt objectid.ID
}

func (g *guest) answer() (a answer) {
	var ours, oursAt, driver, driverAt string
	must(fmt.Sscan(g.await("ids "), &a.pid, &ours, &oursAt, &driver, &driverAt))(g.t)
	a.ours, a.oursAt = objectid.MustParse(ours), objectid.MustParse(oursAt)
	a.driver, a.driverAt = objectid.MustParse(driver), objectid.MustParse(driverAt)
	return a
}

func (g *guest) ask(program string) answer {
	g.send(program)
	return g.answer()
}

// requireOrdinary checks that two programs use the hash. Random identities would differ
// among clones for no merit of ours.
func requireOrdinary(t *testing.T, a, b answer) {
	require.Equal(t, a.ours.Machine(), b.ours.Machine())
	require.Equal(t, []uint16{a.pid, b.pid}, []uint16{a.ours.PID(), b.ours.PID()})
}

// savedGuest boots a guest with ordinary processes, and saves it. It returns the answer of
// the running program too.
func savedGuest(t *testing.T, devices ...string) (guestImage, answer) {
	// Without -icount, the emulation is so slow that a new process seems to have used 10 ms.
	image := newGuestImage(t, append(devices, "-icount", "shift=0")...)
	g := image.boot(t)
	before := g.answer()
	requireOrdinary(t, before, g.answer())
	g.await("ready")
	g.save()
	return image, before
}

type cloning struct {
	name, program string
	step, apart   time.Duration // clone n sets its clock ahead by step + n*apart, unless step is 0
	identities    int
}

func (c cloning) run(t *testing.T, image guestImage, before answer) {
	var answers []answer
	for n := range time.Duration(clones) {
		g := image.restore(t)
		if c.step != 0 {
			g.send(fmt.Sprint("set ", c.step+n*c.apart))
		}
		a := g.ask(c.program)
		if c.program != "running" {
			requireOrdinary(t, a, g.ask("start"))
		} else {
			assert.True(t, before.ours.Less(a.ours))
		}
		g.stop()
		assert.GreaterOrEqual(t, a.ours.Timestamp().Sub(before.ours.Timestamp()), c.step)
		answers = append(answers, a)
	}
	ours := distinct(answers, func(a answer) []byte { return a.ours[4:9] })
	t.Logf("identities among %d clones: ours %d, the driver's %d", clones, ours, distinct(answers, func(a answer) []byte { return a.driver[4:9] }))
	assert.Equal(t, c.identities, ours)
}

func TestClonesOfAVirtualMachine(t *testing.T) {
	image, before := savedGuest(t, "-device", "vmgenid")
	for _, c := range []cloning{
		{"a running program, an hour later", "running", time.Hour, 0, clones},
		{"a running program, 30 seconds later", "running", 30 * time.Second, 0, clones},
		{"a first ID after a burst", "idle", time.Hour, time.Millisecond, clones},
		{"a new program after a burst", "start", time.Hour, time.Millisecond, clones},

		// These two are limits that docs/design.md names. They also show that the guests are clones.
		{"a running program, with the clock never set", "running", 0, 0, 1},
		{"a new program, with the clock never set", "start", 0, 0, 1},
	} {
		t.Run(c.name, func(t *testing.T) { c.run(t, image, before) })
	}
}

// Without the device vmgenid, nothing tells the kernel that it is a clone. Every clone then
// draws the same random numbers.
func TestClonesWhoseKernelsAreNotTold(t *testing.T) {
	image, before := savedGuest(t)
	cloning{"", "running", 30 * time.Second, time.Millisecond, clones}.run(t, image, before)
}

// distinct counts the different values that part takes from the answers.
func distinct(answers []answer, part func(answer) []byte) int {
	seen := map[string]bool{}
	for _, a := range answers {
		seen[string(part(a))] = true
	}
	return len(seen)
}

// A young kernel draws new random numbers every few seconds, even without vmgenid. This one
// has run for long enough not to.
func TestClonesThatShareTheirRandomNumbers(t *testing.T) {
	image := newGuestImage(t)
	g := image.boot(t)
	g.answer()
	g.answer()
	g.send("wait 20s")
	before := g.ask("running")
	g.await("ready")
	g.save()

	for _, c := range []struct {
		name       string
		step       time.Duration
		identities int
	}{
		{"the clock is never set", 0, 1}, // a limit that docs/design.md names
		{"it is set 300 ms ahead", 300 * time.Millisecond, clones},
		{"it is set 2 s back", -2 * time.Second, clones},
	} {
		t.Run(c.name, func(t *testing.T) {
			var later, reseeded []answer
			for range clones {
				g := image.restore(t)
				if c.step != 0 {
					g.send(fmt.Sprint("set ", c.step))
				}
				g.send("wait 3s")
				a := g.ask("running")
				later, reseeded = append(later, a), append(reseeded, g.ask("reseed"))
				g.stop()
				assert.True(t, before.ours.Less(a.ours) && before.oursAt.Less(a.oursAt))
			}

			// The timestamp is left out, since the clones may answer in different seconds.
			assert.Equal(t, clones, distinct(later, func(a answer) []byte { return a.ours[4:] }), "IDs from New")
			assert.Equal(t, clones, distinct(later, func(a answer) []byte { return a.oursAt[:] }), "IDs from NewAt")
			assert.Equal(t, c.identities, distinct(later, func(a answer) []byte { return a.ours[4:9] }), "identities")
			assert.Equal(t, clones, distinct(reseeded, func(a answer) []byte { return a.ours[4:9] }), "identities after Reseed")
			assert.Equal(t, 1, distinct(later, func(a answer) []byte { return a.driver[4:] }), "the driver's IDs")
			assert.Equal(t, 1, distinct(later, func(a answer) []byte { return a.driverAt[:] }), "the driver's backdated IDs")
		})
	}
}
