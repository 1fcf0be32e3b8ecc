package interop

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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

func TestRecipeExpiresNoRowThatIsUnsent(t *testing.T) {
	db := eventsTable(t)
	store, expire := postgresEvents(t, db), recipeSQL(t, "DELETE")
	for _, id := range timeline(t, 15) {
		store.insert(Event{ID: EventID(id)})
	}
	events := store.everything(t, 1)
	sent, _ := claim(t.Context(), t, db)
	require.NoError(t, sent.Commit())
	failing, _ := claim(t.Context(), t, db)
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second) // in case it waits for the claimed rows
	defer cancel()
	_, err := db.ExecContext(ctx, expire, at(time.Now()))
	require.NoError(t, errors.Join(err, failing.Rollback()))
	assert.Equal(t, events[100:], store.everything(t, 1))

	must(db.Exec(strings.Replace(expire, "sent AND", "", 1), at(time.Now())))(t)
	assert.Empty(t, store.everything(t, 1))
}

func TestRecipeImportsTwiceAndKeepsTheOrder(t *testing.T) {
	onBothStores(t, func(t *testing.T, store eventStore) {
		const rows, firstKey = 150, 200 // so that the keys pass 255
		created := func(row int) time.Time { return midnight.Add(time.Duration(row) * 100 * time.Millisecond) }
		for _, run := range []string{"first ", "second "} {
			for row := rows - 1; row >= 0; row-- {
				store.insertOnce(Event{must(importedID(created(row), uint64(firstKey+row)))(t), run + strconv.Itoa(row)})
			}
		}
		events := store.everything(t, 1)
		require.Len(t, events, rows)
		for row, event := range events {
			require.Equal(t, "first "+strconv.Itoa(row), event.Body)
			require.Equal(t, created(row).Truncate(time.Second), event.ID.Timestamp())
		}
	})

	assert.Equal(t, "65b98d80f123456789abcdef", must(importedID(midnight.Local(), 0xf123456789abcdef))(t).Hex())
	_, err := importedID(time.Time{}, 1)
	assert.ErrorIs(t, err, objectid.ErrTimeRange)
}

func TestRecipeTellsALargerLagFromAClockThatWentBack(t *testing.T) {
	onBothStores(t, func(t *testing.T, store eventStore) {
		seen, waiting := Event{ID: at(midnight)}, Event{ID: at(midnight.Add(time.Second))}
		store.insert(seen)
		store.insert(waiting)
		low, lastPoll := seen.ID.Next(), midnight.Add(10*time.Second) // with a lag of 9 s

		assert.Empty(t, store.pages(low, must(settled(low, lastPoll, lastPoll, time.Minute))(t), 1))
		assert.Equal(t, []Event{waiting}, store.pages(low, must(settled(low, lastPoll, lastPoll.Add(time.Minute), time.Minute))(t), 1))

		_, err := settled(low, lastPoll, lastPoll.Add(-5*time.Second), 9*time.Second)
		assert.ErrorContains(t, err, "the clock went back")
		_, err = settled(low, time.Time{}, midnight.Add(-time.Hour), 9*time.Second)
		assert.ErrorContains(t, err, "the clock went back", "with no poll saved")
	})
}

// A process writes and polls, and its clock is an hour fast for four seconds.
func TestRecipePollsAcrossAWrongClock(t *testing.T) {
	onBothStores(t, func(t *testing.T, store eventStore) {
		const lag = 2 * time.Second
		now, seen := midnight, map[Event]bool{}
		g := must(objectid.NewGenerator(objectid.WithClock(func() time.Time { return now })))(t)
		low, lastPoll := EventID{}, time.Time{} // all that a restart keeps
		poll := func() error {
			high, err := settled(low, lastPoll, now, lag)
			if err != nil {
				return err
			}
			for _, event := range store.pages(low, high, 1) {
				seen[event], low = true, event.ID.Next()
			}
			lastPoll = now
			return nil
		}
		for second := range 100 {
			if now = midnight.Add(time.Duration(second) * time.Second); 46 <= second && second < 50 {
				now = now.Add(time.Hour)
			}
			store.insert(Event{EventID(g.New()), strconv.Itoa(second)})
			if err := poll(); second < 50 {
				require.NoError(t, err, second)
			} else {
				require.ErrorContains(t, err, "rewind low", second)
			}
		}

		low, now = at(midnight.Add(45*time.Second)), now.Add(lag+time.Second)
		require.NoError(t, poll())
		assert.Len(t, seen, 97, "three rows wait for their timestamps")
		now = now.Add(time.Hour)
		require.NoError(t, poll())
		assert.Len(t, seen, 100)
	})
}

// addEvents stores one event for each second after midnight. The oldest ones are sent.
func addEvents(t *testing.T, db *sql.DB, rows, sent int) {
	must(db.Exec(`INSERT INTO events (id, body, sent)
		SELECT to_hex($1::bigint + n) || '0000000000000001', '', n <= $3 FROM generate_series(1, $2::int) n`,
		midnight.Unix(), rows, sent))(t)
}

// rowsRead runs a statement and undoes it. It returns the most rows that any step of the plan read.
func rowsRead(t *testing.T, db *sql.DB, planMode, statement string, arguments ...string) float64 {
	type step struct {
		Kept    float64 `json:"Actual Rows"`
		Dropped float64 `json:"Rows Removed by Filter"`
		Loops   float64 `json:"Actual Loops"`
		Plans   []step
	}
	var most func(step) float64
	most = func(s step) float64 {
		rows := (s.Kept + s.Dropped) * s.Loops
		for _, inner := range s.Plans {
			rows = max(rows, most(inner))
		}
		return rows
	}

	explain := "EXPLAIN (ANALYZE, FORMAT JSON) EXECUTE recipe"
	if len(arguments) > 0 { // EXECUTE takes no placeholders
		explain += "('" + strings.Join(arguments, "', '") + "')"
	}
	tx := must(db.Begin())(t)
	defer func() { assert.NoError(t, tx.Rollback()) }()
	must(tx.Exec(fmt.Sprintf("SET LOCAL plan_cache_mode = %s; PREPARE recipe AS %s", planMode, statement)))(t)
	var text []byte
	require.NoError(t, tx.QueryRow(explain, pgx.QueryExecModeSimpleProtocol).Scan(&text))
	must(tx.Exec("DEALLOCATE recipe"))(t)

	var plans []struct{ Plan step }
	require.NoError(t, json.Unmarshal(text, &plans))
	return most(plans[0].Plan)
}

func TestRecipesScanNoLargeTable(t *testing.T) {
	const sent = 500_000
	db := eventsTable(t)
	must(db.Exec("ALTER TABLE events ADD tenant int GENERATED ALWAYS AS (abs(hashtext(id) % 2000)) STORED"))(t)
	addEvents(t, db, sent+150, sent)
	must(db.Exec("CREATE INDEX ON events (tenant, id)"))(t)
	must(db.Exec("ANALYZE events"))(t)

	page := recipeSQL(t, "SELECT id, body")
	_, claim, _ := strings.Cut(recipeSQL(t, "SKIP LOCKED"), ";")
	first, middle, last := EventID{}.Hex(), at(midnight.Add(sent/2*time.Second)).Hex(), at(time.Now()).Hex()
	for name, c := range map[string]struct {
		statement string
		arguments []string
		rows      int
	}{
		"oldest first": {page, []string{middle, last}, 100},
		"newest first": {strings.Replace(page, "ORDER BY id", "ORDER BY id DESC", 1), []string{first, middle}, 100},
		"one tenant":   {strings.Replace(page, "ORDER BY", "AND tenant = $3 ORDER BY", 1), []string{first, last, "7"}, 100},
		"claim":        {claim, nil, 100},
		"expire":       {recipeSQL(t, "DELETE"), []string{middle}, 1000},
	} {
		// PostgreSQL may change to a generic plan once a prepared statement has run five times.
		for _, mode := range []string{"force_custom_plan", "force_generic_plan"} {
			read := rowsRead(t, db, mode, c.statement, c.arguments...)
			assert.True(t, float64(c.rows) <= read && read <= float64(3*c.rows), "%s with %s read %v rows", name, mode, read)
		}
	}
}
