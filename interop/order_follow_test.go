package interop

import (
	"bufio"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/objectid/objectid"
)

// In these tests, two processes write events while followers poll. Each writer also has
// one transaction that commits late.

const perBurst = 125

func init() {
	roles["postgres-writer"] = writeToPostgres
	roles["mongo-writer"] = writeToMongo
}

// A beginInsert inserts an event in a new transaction.
type beginInsert func(Event) (commit func() error, err error)

// obey runs the parent's commands, and answers each with a line.
func obey(begin beginInsert) (err error) {
	var commitLate func() error
	for commands := bufio.NewScanner(os.Stdin); err == nil && commands.Scan(); fmt.Println("done") {
		switch commands.Text() {
		case "hold":
			commitLate, err = begin(Event{objectid.NewOf[Event](), "late"})
		case "commit":
			err = commitLate()
		case "burst": // which lasts over a second
			for i := 0; i < perBurst && err == nil; i++ {
				var commit func() error
				if commit, err = begin(Event{objectid.NewOf[Event](), "prompt"}); err == nil {
					err = commit()
				}
				time.Sleep(time.Second / perBurst)
			}
		}
	}
	return err
}

func writeToPostgres(insert string) error {
	db, err := sql.Open("pgx", os.Getenv(postgresVariable))
	if err != nil {
		return err
	}
	return obey(func(event Event) (func() error, error) {
		tx, err := db.Begin()
		if err != nil {
			return nil, err
		}
		_, err = tx.Exec(insert, event.ID, event.Body)
		return tx.Commit, err
	})
}

func writeToMongo(name string) error {
	client, err := mongo.Connect(options.Client().ApplyURI(os.Getenv(mongoVariable)))
	if err != nil {
		return err
	}
	return obey(func(event Event) (func() error, error) {
		session, err := client.StartSession()
		if err != nil {
			return nil, err
		}
		ctx, startErr := mongo.NewSessionContext(context.Background(), session), session.StartTransaction()
		_, err = client.Database(database).Collection(name).InsertOne(ctx, event)
		return func() error { return session.CommitTransaction(ctx) }, errors.Join(startErr, err)
	})
}

// startWriters starts two processes. The function that it returns gives both a command,
// and calls poll until they have finished, and then once more.
func startWriters(t *testing.T, role string, poll func()) func(command string) {
	var inputs []io.WriteCloser
	var answers []*bufio.Scanner
	for range 2 {
		writer := child(t, role)
		inputs = append(inputs, must(writer.StdinPipe())(t))
		answers = append(answers, bufio.NewScanner(must(writer.StdoutPipe())(t)))
		require.NoError(t, writer.Start())
		t.Cleanup(func() { _ = writer.Wait() }) // the test's context has killed it
	}
	return func(command string) {
		for _, input := range inputs {
			must(fmt.Fprintln(input, command))(t)
		}
		answered := make(chan bool, 1)
		go func() { answered <- answers[0].Scan() && answers[1].Scan() }()
		for ; len(answered) == 0; time.Sleep(10 * time.Millisecond) {
			poll()
		}
		require.True(t, <-answered, "a writer failed")
		poll()
	}
}

// poller returns a follower that reads on from the last ID that it saw, up to a bound.
func poller(store eventStore, high func() EventID) func() []Event {
	var low EventID
	return func() []Event {
		events := store.pages(low, high(), 1)
		if len(events) > 0 {
			low = events[len(events)-1].ID.Next()
		}
		return events
	}
}

// checkFollowers compares the follower that needs no order with three pollers.
func checkFollowers(t *testing.T, store eventStore, role string, unordered func() []Event) {
	const lag = 2 * time.Second
	now := time.Now
	followers := map[string]func() []Event{
		"with no order":   unordered,
		"with a lag":      poller(store, func() EventID { return settled(now(), lag) }),
		"too short a lag": poller(store, func() EventID { return settled(time.Now(), 0) }),
		"id > last":       poller(store, func() EventID { return at(time.Now().Add(time.Hour)) }),
	}
	seen := map[string][]Event{}
	poll := func() {
		for name, follow := range followers {
			seen[name] = append(seen[name], follow()...)
		}
	}

	// On a busy machine, any step may outlast the lag. So in each step, that follower's clock
	// stops a lag after the start of the oldest transaction that may be open.
	stopClock := func() {
		limit := time.Now().Add(lag)
		now = func() time.Time { return time.Unix(min(time.Now().Unix(), limit.Unix()), 0) }
	}
	command := startWriters(t, role, poll)
	stopClock()
	command("burst")
	stopClock()
	command("hold")
	command("burst")
	command("burst")
	require.NotEmpty(t, seen["with a lag"], "it must move on while the transactions are open")
	command("commit")

	now = time.Now
	time.Sleep(lag + time.Second)
	all := store.everything(t, 1)
	require.Len(t, all, 2*(3*perBurst+1))
	poll()
	for tries := 0; len(seen["with no order"]) < len(all) && tries < 20; tries++ { // a stream comes in batches
		poll()
	}
	assert.ElementsMatch(t, all, seen["with no order"])
	assert.Equal(t, all, seen["with a lag"])
	for _, name := range []string{"too short a lag", "id > last"} {
		t.Logf("%s: %d of %d", name, len(seen[name]), len(all))
		assert.NotContains(t, fmt.Sprint(seen[name]), "late", name)
	}
}

func TestRecipeFollowsNewRowsInPostgreSQL(t *testing.T) {
	db, claim := eventsTable(t), recipeSQL(t, "SKIP LOCKED")
	role := "postgres-writer " + strings.TrimSpace(recipeSQL(t, "INSERT"))
	checkFollowers(t, postgresEvents(t, db), role, func() (events []Event) {
		for {
			tx := must(db.Begin())(t)
			claimed := scanEvents(t, must(tx.Query(claim))(t))
			require.NoError(t, tx.Commit())
			if events = append(events, claimed...); len(claimed) == 0 {
				return events
			}
		}
	})
}

func TestRecipeWorkersShareTheQueue(t *testing.T) {
	db, claim := eventsTable(t), recipeSQL(t, "SKIP LOCKED")
	store := postgresEvents(t, db)
	for range 150 {
		store.insert(Event{ID: objectid.NewOf[Event]()})
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // in case one worker waits for the other
	defer cancel()
	failing, other := must(db.BeginTx(ctx, nil))(t), must(db.BeginTx(ctx, nil))(t)
	dropped, handled := scanEvents(t, must(failing.Query(claim))(t)), scanEvents(t, must(other.QueryContext(ctx, claim))(t))
	require.NoError(t, errors.Join(failing.Rollback(), other.Commit()))

	assert.Len(t, dropped, 100)
	assert.ElementsMatch(t, store.everything(t, 1), append(handled, dropped...))
	assert.ElementsMatch(t, dropped, scanEvents(t, must(db.Query(claim))(t)))
}

// Each poll opens the stream again from the saved token, as after a restart.
func TestRecipeFollowsNewRowsInMongoDB(t *testing.T) {
	events, ctx := collection(t), t.Context()
	require.NoError(t, events.Database().CreateCollection(ctx, events.Name()))
	var token bson.Raw
	follow := func() (inserted []Event) {
		stream := must(watchInserts(ctx, events, token))(t)
		for stream.TryNext(ctx) {
			var change struct{ FullDocument Event }
			require.NoError(t, stream.Decode(&change))
			if inserted = append(inserted, change.FullDocument); stream.RemainingBatchLength() == 0 {
				break // since asking for more would wait
			}
		}
		token = stream.ResumeToken()
		require.NoError(t, errors.Join(stream.Err(), stream.Close(ctx)))
		return inserted
	}
	require.Empty(t, follow())
	checkFollowers(t, mongoEvents(t, events), "mongo-writer "+events.Name(), follow)
}
