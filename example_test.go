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
