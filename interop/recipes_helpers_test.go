package interop

import (
	"context"
	"database/sql"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

// recipeSQL returns the first statement in docs/recipes.md that has some words.
func recipeSQL(t *testing.T, words string) string {
	statements := codeBlocks(t, "../docs/recipes.md", "sql")
	i := slices.IndexFunc(statements, func(statement string) bool { return strings.Contains(statement, words) })
	require.GreaterOrEqual(t, i, 0, words)
	return statements[i]
}

const insertEvent = "INSERT INTO events (id, body) VALUES ($1, $2)"

// claim begins a transaction, and claims rows in it.
func claim(ctx context.Context, t *testing.T, db *sql.DB) (*sql.Tx, []Event) {
	isolation, update, _ := strings.Cut(recipeSQL(t, "SKIP LOCKED"), ";")
	tx := must(db.BeginTx(ctx, nil))(t)
	must(tx.Exec(isolation))(t)
	return tx, scanEvents(t, must(tx.QueryContext(ctx, update))(t))
}

// claimAll claims and commits until no row is left.
func claimAll(t *testing.T, db *sql.DB) (events []Event) {
	for {
		tx, claimed := claim(t.Context(), t, db)
		require.NoError(t, tx.Commit())
		if events = append(events, claimed...); len(claimed) == 0 {
			return events
		}
	}
}

// An eventStore runs the recipes on one database.
type eventStore struct {
	insert     func(Event)
	insertOnce func(Event)
	page       func(low, high EventID, order int) []Event
	expire     func(cutoff time.Time)
}

func onBothStores(t *testing.T, test func(*testing.T, eventStore)) {
	t.Run("PostgreSQL", func(t *testing.T) {
		db := eventsTable(t)
		must(db.Exec("ALTER TABLE events DROP CONSTRAINT events_id_check"))(t) // as in a table that is older than the advice
		test(t, postgresEvents(t, db))
	})
	t.Run("MongoDB", func(t *testing.T) { test(t, mongoEvents(t, collection(t))) })
}

func eventsTable(t *testing.T) *sql.DB {
	db := must(sql.Open("pgx", address(t, postgresVariable)))(t)
	must(db.Exec(recipeSQL(t, "CREATE TABLE")))(t)
	t.Cleanup(func() {
		must(db.Exec("DROP TABLE events"))(t)
		assert.NoError(t, db.Close())
	})
	return db
}

func scanEvents(t *testing.T, rows *sql.Rows) (events []Event) {
	for rows.Next() {
		var event Event
		require.NoError(t, rows.Scan(&event.ID, &event.Body))
		events = append(events, event)
	}
	require.NoError(t, rows.Err())
	return events
}

func postgresEvents(t *testing.T, db *sql.DB) eventStore {
	insertOnce, page := recipeSQL(t, "ON CONFLICT"), recipeSQL(t, "SELECT id, body")
	return eventStore{
		insert:     func(e Event) { must(db.Exec(insertEvent, e.ID, e.Body))(t) },
		insertOnce: func(e Event) { must(db.Exec(insertOnce, e.ID, e.Body))(t) },
		page: func(low, high EventID, order int) []Event {
			query := page
			if order < 0 {
				query = strings.Replace(page, "ORDER BY id", "ORDER BY id DESC", 1)
			}
			return scanEvents(t, must(db.Query(query, low, high))(t))
		},
		expire: func(cutoff time.Time) {
			claimAll(t, db)
			for deleted := int64(1); deleted > 0; {
				deleted = must(must(db.Exec(recipeSQL(t, "DELETE"), at(cutoff)))(t).RowsAffected())(t)
				require.LessOrEqual(t, deleted, int64(1000))
			}
		},
	}
}

func mongoEvents(t *testing.T, events *mongo.Collection) eventStore {
	ctx := context.Background()
	return eventStore{
		insert:     func(e Event) { must(events.InsertOne(ctx, e))(t) },
		insertOnce: func(e Event) { require.NoError(t, insertOnce(ctx, events, e)) },
		page:       func(low, high EventID, order int) []Event { return must(findPage(ctx, events, low, high, order))(t) },
		expire:     func(cutoff time.Time) { require.NoError(t, expire(ctx, events, cutoff)) },
	}
}

// pages returns the events of every page between two bounds.
func (s eventStore) pages(low, high EventID, order int) (events []Event) {
	for page := s.page(low, high, order); len(page) > 0; page = s.page(low, high, order) {
		events = append(events, page...)
		if last := page[len(page)-1].ID; order > 0 {
			low = last.Next()
		} else {
			high = last
		}
	}
	return events
}

// everything returns every event, from the bounds of a URL with none.
func (s eventStore) everything(t *testing.T, order int) []Event {
	low, high, err := readBounds(nil)
	require.NoError(t, err)
	return s.pages(low, high, order)
}
