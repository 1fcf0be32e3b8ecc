package stress

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

var knownTime = time.Date(2011, 9, 14, 19, 29, 32, 0, time.UTC)

func generator(t *testing.T, options ...objectid.Option) *objectid.Generator {
	g, err := objectid.NewGenerator(options...)
	require.NoError(t, err)
	return g
}

func identityOf(id objectid.ID) [5]byte { return [5]byte(id[4:9]) }
