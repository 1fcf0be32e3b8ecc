package objectid_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/objectid/objectid"
)

func Example() {
	first, second := objectid.New(), objectid.New()

	parsed, err := objectid.Parse(first.Hex())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(parsed == first, first.Less(second))
	// Output: true true
}

// Records can refer to each other before any of them is inserted, so they can all
// go in one batch.
func Example_parentAndChildren() {
	type item struct{ ID, Order objectid.ID }

	order := objectid.New()
	ids := make([]objectid.ID, 3)
	objectid.Fill(ids)

	var items []item
	for _, id := range ids {
		items = append(items, item{ID: id, Order: order})
	}
	fmt.Println(len(items), items[2].Order == order, order.Less(items[0].ID))
	// Output: 3 true true
}

func ExampleParse() {
	id, _ := objectid.Parse("4e71009ce0395a172f000001")
	fmt.Printf("%v %x %d %d\n", id.Timestamp(), id.Machine(), id.PID(), id.Counter())

	_, err := objectid.Parse("4e71009c")
	fmt.Println(errors.Is(err, objectid.ErrInvalid), err)
	// Output:
	// 2011-09-14 19:29:32 +0000 UTC e0395a 5935 1
	// true objectid: invalid input "4e71009c": 8 hex digits, want 24
}

func ExampleParseAny() {
	fmt.Println(objectid.ParseAny(` ObjectId('4E71009CE0395A172F000001') `))
	// Output: 4e71009ce0395a172f000001 <nil>
}

func ExampleMinAt() {
	day := time.Date(2024, 1, 31, 0, 0, 0, 0, time.UTC)
	fmt.Println(objectid.MinAt(day), "<= id <", objectid.MinAt(day.AddDate(0, 0, 1)))
	// Output: 65b98d800000000000000000 <= id < 65badf000000000000000000
}

func ExampleSort() {
	ids := []objectid.ID{objectid.MustParse("54759eb3c090d83494e2d804"), objectid.MustParse("4e71009ce0395a172f000001")}
	objectid.Sort(ids)
	fmt.Println(ids)
	// Output: [4e71009ce0395a172f000001 54759eb3c090d83494e2d804]
}

func ExampleID_UnmarshalJSON() {
	var user struct {
		ID objectid.ID `json:"_id"`
	}
	if err := json.Unmarshal([]byte(`{"_id": {"$oid": "4e71009ce0395a172f000001"}}`), &user); err != nil {
		log.Fatal(err)
	}
	out, _ := json.Marshal(user)
	fmt.Println(string(out))
	// Output: {"_id":"4e71009ce0395a172f000001"}
}

// A fixed clock, identity and counter start make IDs repeatable for tests.
func ExampleNewGenerator() {
	g, err := objectid.NewGenerator(
		objectid.WithClock(func() time.Time { return time.Unix(1316028572, 0) }),
		objectid.WithIdentity([3]byte{0xe0, 0x39, 0x5a}, 5935),
		objectid.WithCounterStart(1),
	)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.New(), g.New())
	// Output: 4e71009ce0395a172f000001 4e71009ce0395a172f000002
}

// A service that runs on many hosts with one PID calls Reseed once, at start-up.
func ExampleReseed() {
	before := objectid.New()
	objectid.Reseed()
	after := objectid.New()
	fmt.Println("same identity:", before.Machine() == after.Machine() && before.PID() == after.PID())
	// Output: same identity: false
}

// One wrong reading of the clock spoils only the IDs made while it lasts.
func ExampleWithMaxHold() {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	g, err := objectid.NewGenerator(
		objectid.WithMaxHold(time.Minute),
		objectid.WithClock(func() time.Time { return now }), // only for this example
	)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.New().Timestamp())

	now = now.Add(-30 * time.Second) // a small step back: the generator holds
	fmt.Println(g.New().Timestamp())

	now = now.AddDate(-5, 0, 0) // a large one: it follows the clock
	fmt.Println(g.New().Timestamp())
	// Output:
	// 2030-01-01 00:00:00 +0000 UTC
	// 2030-01-01 00:00:00 +0000 UTC
	// 2024-12-31 23:59:30 +0000 UTC
}

// A service with an assigned identity continues from the highest ID that it stored,
// even if that is ahead of the clock.
func ExampleWithAfter() {
	last := objectid.MustParse("f00000000000010002000007")
	g, err := objectid.NewGenerator(objectid.WithIdentity([3]byte{0, 0, 1}, 2), objectid.WithAfter(last))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.New())
	// Output: f00000000000010002000008
}
