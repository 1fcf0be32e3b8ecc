package stress

import (
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

func generator(t *testing.T, options ...objectid.Option) *objectid.Generator {
	g, err := objectid.NewGenerator(options...)
	require.NoError(t, err)
	return g
}

func unixNow() int64 { return time.Now().Unix() }

// checkTrueTime calls New until the clock now reads last, and checks that each
// timestamp lies between the readings before and after its call.
func checkTrueTime(now func() int64, last int64) (calls int, err error) {
	for before := now(); before < last; calls++ {
		id := objectid.New()
		after := now()
		if second := id.Timestamp().Unix(); second < before || second > after {
			return calls, fmt.Errorf("%v has second %d, but the clock read %d and then %d", id, second, before, after)
		}
		before = after
	}
	return calls, nil
}

// underLoad runs checkTrueTime across some turns of a second, on more goroutines than
// most machines have processors.
func underLoad(now func() int64, turns int) (calls int, err error) {
	last := now() + int64(turns) + 1
	var mu sync.Mutex
	var wg sync.WaitGroup
	for range 16 {
		wg.Add(1)
		go func() {
			defer wg.Done()
			n, failure := checkTrueTime(now, last)
			mu.Lock()
			defer mu.Unlock()
			calls, err = calls+n, errors.Join(err, failure)
		}()
	}
	wg.Wait()
	return calls, err
}
