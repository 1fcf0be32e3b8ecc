package stress

import (
	"errors"
	"flag"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/objectid/objectid"
)

var turns = flag.Int("turns", 2, "how many turns of a second TestTrueTimeUnderLoad crosses")

// checkTrueTime calls New until the second last, and checks that each timestamp lies
// between the clock's readings before and after its call.
func checkTrueTime(last int64) (calls int, err error) {
	for before := time.Now().Unix(); before < last; calls++ {
		id := objectid.New()
		after := time.Now().Unix()
		if second := id.Timestamp().Unix(); second < before || second > after {
			return calls, fmt.Errorf("%v has second %d, but the clock read %d and then %d", id, second, before, after)
		}
		before = after
	}
	return calls, nil
}

// underLoad runs checkTrueTime on more goroutines than most machines have processors.
func underLoad(last int64) (calls int, err error) {
	var mu sync.Mutex
	var wg sync.WaitGroup
	for range 16 {
		wg.Add(1)
		go func() {
			defer wg.Done()
			n, failure := checkTrueTime(last)
			mu.Lock()
			defer mu.Unlock()
			calls, err = calls+n, errors.Join(err, failure)
		}()
	}
	wg.Wait()
	return calls, err
}

func TestTrueTimeUnderLoad(t *testing.T) {
	calls, err := underLoad(time.Now().Unix() + int64(*turns) + 1)
	assert.NoError(t, err)
	assert.Positive(t, calls)
	t.Logf("%d calls across %d turns of a second", calls, *turns)
}
