package objectidtest_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/objectidtest"
)

// Users' golden files hold these IDs, so no expected value here may change.
// The five bytes of a name are the first that sha256sum prints for it.
func TestGoldenIDs(t *testing.T) {
	later := func() time.Time { return time.Date(2024, 1, 31, 0, 0, 0, 0, time.UTC) }
	for want, g := range map[string]*objectid.Generator{
		"386d43800000000000": objectidtest.NewGenerator(nil),
		"65b98d800000000000": objectidtest.NewGenerator(later),
		"386d4380ebeff80dfd": objectidtest.NewGeneratorFor("TestSignUp/ada", nil),
		"65b98d80ebeff80dfd": objectidtest.NewGeneratorFor("TestSignUp/ada", later),
		"386d4380e3b0c44298": objectidtest.NewGeneratorFor("", nil),
	} {
		ids := []objectid.ID{g.New(), {}, {}}
		g.Fill(ids[1:])
		assert.Equal(t, fmt.Sprintf("[%[1]s000001 %[1]s000002 %[1]s000003]", want), fmt.Sprint(ids))
	}
}

// delivered runs four parallel tests. Each publishes one message to a shared queue that
// drops repeated IDs. It returns how many messages the queue kept.
func delivered(t *testing.T, generator func(*testing.T) *objectid.Generator) (messages int) {
	var queue sync.Map
	t.Run("publishers", func(t *testing.T) {
		for _, name := range []string{"Ada", "Grace", "Edsger", "Barbara"} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				user := Club{IDs: generator(t)}.SignUp(name)
				queue.LoadOrStore(user.ID, user)
			})
		}
	})
	for range queue.Range {
		messages++
	}
	return messages
}

func TestParallelTestsShareAQueue(t *testing.T) {
	named := func(t *testing.T) *objectid.Generator { return objectidtest.NewGeneratorFor(t.Name(), nil) }
	assert.Equal(t, 4, delivered(t, named))

	unnamed := func(*testing.T) *objectid.Generator { return objectidtest.NewGenerator(nil) }
	assert.Equal(t, 1, delivered(t, unnamed), "NewGenerator's comment warns of this")
}

// If only the machine field came from the name, these names would give about 75 matches.
func TestSimilarNamesGiveDifferentIDs(t *testing.T) {
	names := map[objectid.ID]string{}
	for i := range 50_000 {
		name := fmt.Sprintf("TestTable/row_%d", i)
		id := objectidtest.NewGeneratorFor(name, nil).New()
		require.Empty(t, names[id], "%s has the same IDs", name)
		names[id] = name
	}
}
