package stress

import (
	"flag"
	"testing"

	"github.com/stretchr/testify/assert"
)

var turns = flag.Int("turns", 2, "how many turns of a second the tests of true time cross")

func TestTrueTimeUnderLoad(t *testing.T) {
	calls, err := underLoad(unixNow, *turns)
	assert.NoError(t, err)
	assert.Positive(t, calls)
	t.Logf("%d calls across %d turns of a second", calls, *turns)
}
