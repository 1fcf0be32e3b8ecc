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
	pid          uint16
	ours, driver objectid.ID
}

func (g *guest) answer() (a answer) {
	var ours, driver string
	must(fmt.Sscan(g.await("ids "), &a.pid, &ours, &driver))(g.t)
	a.ours, a.driver = objectid.MustParse(ours), objectid.MustParse(driver)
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

// savedGuest boots a guest and saves it. It returns the answer of the running program too.
func savedGuest(t *testing.T, devices ...string) (guestImage, answer) {
	image := newGuestImage(t, devices...)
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
	ours, driver := map[[5]byte]bool{}, map[[5]byte]bool{}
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
		ours[[5]byte(a.ours[4:])], driver[[5]byte(a.driver[4:])] = true, true
	}
	t.Logf("identities among %d clones: ours %d, the driver's %d", clones, len(ours), len(driver))
	assert.Len(t, ours, c.identities)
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
