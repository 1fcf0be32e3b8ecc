package stress

import (
	"flag"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

var turns = flag.Int("turns", 2, "how many turns of a second TestTrueTimeUnderLoad crosses")

func TestTrueTimeUnderLoad(t *testing.T) {
	calls, err := underLoad(time.Now().Unix() + int64(*turns) + 1)
	assert.NoError(t, err)
	assert.Positive(t, calls)
	t.Logf("%d calls across %d turns of a second", calls, *turns)
}
