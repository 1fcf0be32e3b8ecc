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

// start runs the program. After each save, it stops if done says so.
func (w *watcher) start(handle func(Event) error, done func() bool) error {
	ctx, cancel := context.WithTimeout(w.t.Context(), 30*time.Second)
	defer cancel()
	return follow(ctx, w.events, w.token, handle, func(token bson.Raw) error {
		if w.token = slices.Clone(token); done() {
			return errStop
		}
		return nil
	})
}

func (w *watcher) runUntil(handle func(Event) error, done func() bool) {
	require.ErrorIs(w.t, w.start(handle, done), errStop)
}

func never() bool { return false }

func collect(into *[]Event) func(Event) error {
	return func(event Event) error {
		*into = append(*into, event)
		return nil
	}
}

// run stops once it has handled n events, or at the end of that batch.
func (w *watcher) run(n int) (handled []Event) {
	w.runUntil(collect(&handled), func() bool { return len(handled) >= n })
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
	want := w.insert(160)
	w.run(0) // opening it must not move the token past them
	assert.Equal(t, want[:100], w.run(100))
	assert.Equal(t, want[100:], w.run(60))
}

func TestRecipeStreamSavesOnceABatch(t *testing.T) {
	w := newWatcher(t)
	w.run(0)
	want, handled, savedAfter := w.insert(250), []Event{}, []int{}
	w.runUntil(collect(&handled), func() bool {
		savedAfter = append(savedAfter, len(handled))
		return len(handled) == len(want)
	})
	assert.Equal(t, want, handled)
	assert.Equal(t, []int{0, 100, 200, 250}, slices.Compact(savedAfter))
}

func TestRecipeStreamEndsWithItsCollection(t *testing.T) {
	rename := func(from, to *mongo.Collection) error {
		return from.Database().Client().Database("admin").RunCommand(t.Context(), bson.D{
			{Key: "renameCollection", Value: database + "." + from.Name()},
			{Key: "to", Value: database + "." + to.Name()},
			{Key: "dropTarget", Value: true},
		}).Err()
	}
	for name, end := range map[string]func(events, other *mongo.Collection) error{
		"drop":        func(events, _ *mongo.Collection) error { return events.Drop(t.Context()) },
		"rename away": rename,
		"rename over": func(events, other *mongo.Collection) error { return rename(other, events) },
		"out": func(events, other *mongo.Collection) error {
			_, err := other.Aggregate(t.Context(), bson.A{bson.M{"$out": events.Name()}})
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWatcher(t)
			other := &watcher{t: t, events: w.events.Database().Collection(w.events.Name() + "_other")}
			defer func() { assert.NoError(t, other.events.Drop(t.Context())) }()
			w.run(0)
			for range 2 { // the second time, it starts from the token of the first
				before, handled := w.insert(3), []Event{}
				other.insert(5)
				require.NoError(t, end(w.events, other.events))
				require.ErrorIs(t, w.start(collect(&handled), never), errReplaced)
				assert.Equal(t, before, handled)
			}
			after := w.insert(2)
			w.run(0)
			assert.Equal(t, after, w.run(2))
		})
	}
}

func TestRecipeStreamRepeatsTheBatchOfARowThatFailed(t *testing.T) {
	w := newWatcher(t)
	w.run(0)
	want := w.insert(103)
	w.runUntil(func(event Event) error {
		if event == want[101] {
			return errStop
		}
		return nil
	}, never)
	assert.Equal(t, want[100:], w.run(3))
}

// The program dies at each call of handle or save in turn, before that call has any effect.
func TestRecipeStreamLosesNoRowWhereverItIsKilled(t *testing.T) {
	w := newWatcher(t)
	w.run(0)
	first, want := w.token, w.insert(120)
	for deadline := 1; deadline <= len(want)+3; deadline++ {
		w.token = first
		var handled []Event
		calls := 0
		unlessDead := func(effect func()) error {
			if calls++; calls >= deadline {
				return errStop
			}
			effect()
			return nil
		}
		require.ErrorIs(t, follow(t.Context(), w.events, w.token,
			func(event Event) error { return unlessDead(func() { handled = append(handled, event) }) },
			func(token bson.Raw) error { return unlessDead(func() { w.token = slices.Clone(token) }) },
		), errStop)
		require.Equal(t, want[:len(handled)], append([]Event{}, handled...))

		var again []Event
		w.runUntil(collect(&again), func() bool { return slices.Contains(again, want[len(want)-1]) })
		require.Equal(t, want[len(want)-len(again):], again)
		require.GreaterOrEqual(t, len(handled)+len(again), len(want), "killed at call %d", deadline)
	}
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
