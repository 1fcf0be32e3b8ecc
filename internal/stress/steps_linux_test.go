//go:build slow

package stress

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

// Go reads the clock without the C library, but qemu-user does not. So under qemu,
// libfaketime can step the wall clock of one process, and leave its monotonic clock alone.

const offsetVariable = "FAKETIME_TIMESTAMP_FILE"

func init() { roles["steps"] = stepAndMakeIDs }

// stepAndMakeIDs sets its own clock to each offset in turn, and prints an ID there, between
// two readings of the clock. In the place of an offset, "wait" lets a second pass.
func stepAndMakeIDs(offsets []string) error {
	for _, offset := range offsets {
		if offset == "wait" {
			time.Sleep(time.Second)
			continue
		}
		file := os.Getenv(offsetVariable) // replaced whole, since other threads read it
		if err := os.WriteFile(file+".new", []byte(offset), 0o644); err != nil {
			return err
		}
		if err := os.Rename(file+".new", file); err != nil {
			return err
		}
		time.Sleep(2 * time.Millisecond) // New may notice a step 1 ms late
		fmt.Println(unixNow(), objectid.New(), unixNow())
	}
	return nil
}

// A sighting is an ID, and whether it has the time of its process's clock.
type sighting struct {
	id         objectid.ID
	onTheClock bool
}

// wait stands among offsets for a pause of a second.
var wait = math.Inf(1)

// idsAtOffsets returns the IDs of one process whose clock is off by each count of seconds in turn.
func idsAtOffsets(t *testing.T, steps ...float64) (ids []sighting) {
	qemu, err := exec.LookPath("qemu-" + map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH])
	libraries, _ := filepath.Glob("/usr/lib/*/faketime/libfaketimeMT.so.1")
	if err != nil || len(libraries) == 0 || builtWith("-race", "true") {
		t.Skip("needs Debian's qemu-user and libfaketime, and a build without -race")
	}
	file := filepath.Join(t.TempDir(), "offset")
	require.NoError(t, os.WriteFile(file, []byte("+0"), 0o644))

	role, offsets := "steps", []float64(nil)
	for _, offset := range steps {
		if offset == wait {
			role += " wait"
		} else {
			role, offsets = role+fmt.Sprintf(" %+f", offset), append(offsets, offset)
		}
	}
	cmd := child(t, role, qemu, "-U", "LD_PRELOAD")
	cmd.Env = append(cmd.Env, "LD_PRELOAD="+libraries[0], offsetVariable+"="+file, "FAKETIME_NO_CACHE=1", "FAKETIME_DONT_FAKE_MONOTONIC=1")
	require.NoError(t, cmd.Run(), "%s", cmd.Stderr)

	for line := range strings.Lines(fmt.Sprint(cmd.Stdout)) {
		var before, after int64
		var hex string
		_, err := fmt.Sscan(line, &before, &hex, &after)
		require.NoError(t, err)
		require.InDelta(t, float64(unixNow())+offsets[len(ids)], before, 25, "the clock must really step")
		id := objectid.MustParse(hex)
		second := id.Timestamp().Unix()
		ids = append(ids, sighting{id, before <= second && second <= after})
	}
	require.Len(t, ids, len(offsets))
	return ids
}

const hour, day = 60 * 60, 24 * 60 * 60

func TestTheTrueTimeReturnsAfterAWrongClock(t *testing.T) {
	yearAfter2106 := float64(1<<32 + 365*day - unixNow())
	for _, wrong := range []float64{day, 70 * 365 * day, yearAfter2106} {
		ids := idsAtOffsets(t, 0, wrong, 0)
		assert.True(t, ids[2].onTheClock, "%v after %v", ids[2].id, wrong)
		assert.NotEqual(t, identityOf(ids[0].id), identityOf(ids[2].id))
	}
}

func TestAShortStepBackIsHeld(t *testing.T) {
	ids := idsAtOffsets(t, 0, -50)
	assert.Equal(t, ids[0].id.Next(), ids[1].id)
}

func TestALongStepBackGivesAnotherIdentity(t *testing.T) {
	ids := idsAtOffsets(t, 0, -hour)
	assert.True(t, ids[1].onTheClock)
	assert.NotEqual(t, identityOf(ids[0].id), identityOf(ids[1].id))
}

func TestAJumpAheadGivesAnotherIdentity(t *testing.T) {
	ids := idsAtOffsets(t, 0, 2, hour, hour)
	assert.NotEqual(t, identityOf(ids[0].id), identityOf(ids[1].id), "after 2 seconds")
	assert.NotEqual(t, identityOf(ids[1].id), identityOf(ids[2].id), "after an hour")
	assert.Equal(t, identityOf(ids[2].id), identityOf(ids[3].id))
	for i, seen := range ids {
		assert.True(t, seen.onTheClock, i)
		assert.True(t, i == 0 || ids[i-1].id.Less(seen.id), i)
	}
}

func TestASmallStepEitherWayGivesAnotherIdentity(t *testing.T) {
	ids := idsAtOffsets(t, 0, 0.3, wait, 0.3, 0, wait, wait, 0, 0.03, wait, 0.03)
	assert.NotEqual(t, identityOf(ids[0].id), identityOf(ids[2].id), "300 ms ahead")
	assert.NotEqual(t, identityOf(ids[2].id), identityOf(ids[4].id), "300 ms back")
	assert.Equal(t, identityOf(ids[4].id), identityOf(ids[6].id), "30 ms ahead")
	assert.True(t, slices.IsSortedFunc(ids, func(a, b sighting) int { return a.id.Compare(b.id) }))
}
