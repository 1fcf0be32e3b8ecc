package interop

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"github.com/objectid/objectid"
)

// A watcher is a program that runs the recipe follow. Only its token outlives a run.
type watcher struct {
	t      *testing.T
	events *mongo.Collection
	token  bson.Raw
}

var errStop = errors.New("the program stops")

func newWatcher(t *testing.T) *watcher {
	events := collection(t)
	require.NoError(t, events.Database().CreateCollection(t.Context(), events.Name()))
	return &watcher{t: t, events: events}
}

// runUntil starts the program. After each save, it stops if done says so.
func (w *watcher) runUntil(handle func(Event) error, done func() bool) {
	ctx, cancel := context.WithTimeout(w.t.Context(), 30*time.Second)
	defer cancel()
	require.ErrorIs(w.t, follow(ctx, w.events, w.token, handle, func(token bson.Raw) error {
		if w.token = slices.Clone(token); done() {
			return errStop
		}
		return nil
	}), errStop)
}

func collect(into *[]Event) func(Event) error {
	return func(event Event) error {
		*into = append(*into, event)
		return nil
	}
}

// run stops once it has handled n events.
func (w *watcher) run(n int) (handled []Event) {
	w.runUntil(collect(&handled), func() bool { return len(handled) == n })
	return handled
}

// runBriefly handles what is waiting, and stops soon after.
func (w *watcher) runBriefly() (handled []Event) {
	start := time.Now()
	w.runUntil(collect(&handled), func() bool { return time.Since(start) > 200*time.Millisecond })
	return handled
}

func (w *watcher) insert(n int) (events []Event) {
	for range n {
		events = append(events, Event{ID: objectid.NewOf[Event]()})
	}
	must(w.events.InsertMany(w.t.Context(), events))(w.t)
	return events
}

func TestRecipeStreamRestartsBeforeItsFirstRow(t *testing.T) {
	w := newWatcher(t)
	w.run(0)
	want := w.insert(100)
	w.run(0) // opening it must not move the token past them
	assert.Equal(t, want[:40], w.run(40))
	assert.Equal(t, want[40:], w.run(60))
}

func TestRecipeStreamOutlivesADrop(t *testing.T) {
	w := newWatcher(t)
	w.run(0)
	assert.Equal(t, w.insert(1), w.run(1))
	require.NoError(t, w.events.Drop(t.Context()))
	assert.Equal(t, w.insert(2), w.run(2), "in one run")

	require.NoError(t, w.events.Drop(t.Context()))
	want, handled := w.insert(2), []Event{}
	for tries := 0; len(handled) < 2 && tries < 20; tries++ {
		saves := 0
		w.runUntil(collect(&handled), func() bool { saves++; return saves == 3 }) // the first step reads an empty batch
	}
	assert.Equal(t, want, handled, "with a restart after every step")
}

func TestRecipeStreamRepeatsARowThatFailed(t *testing.T) {
	w := newWatcher(t)
	w.run(0)
	want := w.insert(3)
	w.runUntil(func(event Event) error {
		if event == want[1] {
			return errStop
		}
		return nil
	}, func() bool { return false })
	assert.Equal(t, want[1:], w.run(2))
}

func TestRecipeStreamOpensWithATokenAmidInserts(t *testing.T) {
	w := newWatcher(t)
	ctx, stop := context.WithCancel(t.Context())
	var writer sync.WaitGroup
	defer writer.Wait()
	defer stop()
	writer.Go(func() {
		for ctx.Err() == nil {
			_, err := w.events.InsertOne(t.Context(), Event{ID: objectid.NewOf[Event]()})
			assert.NoError(t, err)
		}
	})
	for range 200 {
		w.token = nil
		w.run(0)
		require.NotEmpty(t, w.token)
	}
}

func TestRecipeStreamReturnsItsErrors(t *testing.T) {
	w := newWatcher(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	assert.ErrorIs(t, follow(ctx, w.events, nil, nil, func(bson.Raw) error { cancel(); return nil }), context.Canceled)

	w.run(0)
	must(w.events.InsertOne(t.Context(), bson.M{"_id": 7}))(t)
	assert.ErrorIs(t, follow(t.Context(), w.events, w.token, nil, func(bson.Raw) error { return nil }), objectid.ErrInvalid)
}
