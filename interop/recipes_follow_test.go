package interop

import (
	"bufio"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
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

func writeToPostgres(string) error {
	db, err := sql.Open("pgx", os.Getenv(postgresVariable))
	if err != nil {
		return err
	}
	return obey(func(event Event) (func() error, error) {
		tx, err := db.Begin()
		if err != nil {
			return nil, err
		}
		_, err = tx.Exec(insertEvent, event.ID, event.Body)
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

// poller returns a follower that reads on from the last ID that it saw, and stays a lag behind.
func poller(t *testing.T, store eventStore, now func() time.Time, lag time.Duration) func() []Event {
	var (
		low      EventID
		lastPoll time.Time
	)
	return func() []Event {
		thisPoll := now()
		events := store.pages(low, must(settled(low, lastPoll, thisPoll, lag))(t), 1)
		lastPoll = thisPoll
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
		"with a lag":      poller(t, store, func() time.Time { return now() }, lag),
		"too short a lag": poller(t, store, time.Now, 0),
		"id > last":       poller(t, store, time.Now, -time.Hour),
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
	db := eventsTable(t)
	checkFollowers(t, postgresEvents(t, db), "postgres-writer ", func() []Event { return claimAll(t, db) })
}

func TestRecipeWorkersShareTheQueue(t *testing.T) {
	db := eventsTable(t)
	store := postgresEvents(t, db)
	for range 150 {
		store.insert(Event{ID: objectid.NewOf[Event]()})
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // in case one worker waits for the other
	defer cancel()
	failing, dropped := claim(ctx, t, db)
	other, handled := claim(ctx, t, db)
	require.NoError(t, errors.Join(failing.Rollback(), other.Commit()))

	assert.Len(t, dropped, 100)
	assert.ElementsMatch(t, store.everything(t, 1), append(handled, dropped...))
	assert.ElementsMatch(t, dropped, claimAll(t, db))
}

func TestRecipeClaimsInOrder(t *testing.T) {
	db := eventsTable(t)
	must(db.Exec("INSERT INTO events (id, body) SELECT left(md5(n::text), 24), '' FROM generate_series(1, 1000) n"))(t)
	must(db.Exec("ANALYZE events"))(t)
	assert.Equal(t, postgresEvents(t, db).everything(t, 1), claimAll(t, db))
}

// Under REPEATABLE READ, a claim fails if another commits after it took its snapshot.
func TestRecipeClaimsWhereTheDefaultIsRepeatableRead(t *testing.T) {
	const rows = 40_000
	addEvents(t, eventsTable(t), rows, 0)
	db := must(sql.Open("pgx", address(t, postgresVariable)+"&default_transaction_isolation=repeatable%20read"))(t)
	defer func() { assert.NoError(t, db.Close()) }()

	var workers sync.WaitGroup
	claimed := make([][]Event, 4)
	for i := range claimed {
		workers.Go(func() { t.Run("worker", func(t *testing.T) { claimed[i] = claimAll(t, db) }) })
	}
	workers.Wait()
	times := map[Event]int{}
	for _, event := range slices.Concat(claimed...) {
		times[event]++
		require.Equal(t, 1, times[event])
	}
	assert.Equal(t, rows, len(times))
}

func TestRecipeFollowsNewRowsInMongoDB(t *testing.T) {
	w := newWatcher(t)
	w.run(0)
	checkFollowers(t, mongoEvents(t, w.events), "mongo-writer "+w.events.Name(), w.runBriefly)
}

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
