package interop

import (
	"net/url"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/objectid/objectid"
)

const perSecond = 130

// fill stores a row whose key was forgotten, and then ten seconds of events. It returns
// them oldest first.
func fill(t *testing.T, store eventStore) []Event {
	events := []Event{{Body: "forgotten"}}
	for _, id := range timeline(t, perSecond) {
		events = append(events, Event{EventID(id), id.Hex()})
	}
	for _, event := range slices.Backward(events) {
		store.insert(event)
	}
	return events
}

func TestRecipePagesBothWays(t *testing.T) {
	onBothStores(t, func(t *testing.T, store eventStore) {
		events := fill(t, store)
		assert.Equal(t, events, store.everything(t, 1))
		slices.Reverse(events)
		assert.Equal(t, events, store.everything(t, -1))

		low, high, err := readBounds(url.Values{"low": {""}, "high": {events[99].ID.Hex()}})
		require.NoError(t, err)
		assert.Equal(t, events[100:200], store.page(low, high, -1))
	})
	for _, name := range []string{"low", "high"} {
		_, _, err := readBounds(url.Values{name: {"12"}})
		assert.ErrorIs(t, err, objectid.ErrInvalid)
	}
}

func TestRecipeAnUnsetOptionalBoundGivesAnEmptyPage(t *testing.T) {
	db, events, unset := eventsTable(t), collection(t), objectid.NullOf[Event]{}
	postgresEvents(t, db).insert(Event{ID: EventID(known)})
	mongoEvents(t, events).insert(Event{ID: EventID(known)})
	assert.Empty(t, scanEvents(t, must(db.Query(recipeSQL(t, "SELECT id, body"), unset, known.Next()))(t)))
	assert.Zero(t, must(events.CountDocuments(t.Context(), bson.M{"_id": bson.M{"$gte": unset}}))(t))
}

func TestRecipeForATimeRange(t *testing.T) {
	onBothStores(t, func(t *testing.T, store eventStore) {
		events := fill(t, store)[1:]
		from, to := midnight.Add(2*time.Second), midnight.Add(5500*time.Millisecond)
		assert.Equal(t, events[2*perSecond:5*perSecond], store.pages(at(from), at(to), 1))
		assert.Less(t, len(store.pages(EventID(must(objectid.NewAt(from))(t)), at(to), 1)), 3*perSecond, "the trap: NewAt as a bound")
	})
}

func TestRecipeExpiresOldRowsButNotTheZeroID(t *testing.T) {
	onBothStores(t, func(t *testing.T, store eventStore) {
		events := fill(t, store)
		store.expire(midnight.Add(9 * time.Second))
		assert.Equal(t, slices.Delete(events, 1, 1+9*perSecond), store.everything(t, 1))
	})
}

func TestRecipeImportsTwice(t *testing.T) {
	onBothStores(t, func(t *testing.T, store eventStore) {
		for _, run := range []string{"first", "second"} {
			for i := range 150 {
				created := midnight.Add(time.Duration(i%3) * time.Second)
				store.insertOnce(Event{must(importedID(created, strconv.Itoa(i)))(t), run})
			}
		}
		events := store.everything(t, 1)
		require.Len(t, events, 150)
		for i, event := range events {
			assert.Equal(t, []any{"first", midnight.Add(time.Duration(i/50) * time.Second)}, []any{event.Body, event.ID.Timestamp()})
		}
	})

	// The last eight bytes are the first of SHA-256("abc"), so all 64 bits count.
	assert.Equal(t, "65b98d80ba7816bf8f01cfea", must(importedID(midnight.Local(), "abc"))(t).Hex())
	_, err := importedID(time.Time{}, "abc")
	assert.ErrorIs(t, err, objectid.ErrTimeRange)
}
