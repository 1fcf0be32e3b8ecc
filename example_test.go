package objectid_test

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/objectidtest"
)

func Example() {
	id := objectid.New()
	text := id.Hex() // such as 4e71009ce0395a172f000001

	parsed, err := objectid.Parse(text)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(text), parsed == id)
	// Output: 24 true
}

func ExampleNew() {
	first, second := objectid.New(), objectid.New()
	fmt.Println(len(first.Hex()), first.Less(second))
	// Output: 24 true
}

// With the IDs made first, records can refer to each other and go in one batch.
func ExampleFill() {
	type item struct{ ID, Order objectid.ID }

	order, ids := objectid.New(), make([]objectid.ID, 3)
	objectid.Fill(ids)

	var items []item
	for _, id := range ids {
		items = append(items, item{ID: id, Order: order})
	}
	fmt.Println(len(items), items[0].ID.Less(items[1].ID))
	// Output: 3 true
}

// An imported record keeps its date.
func ExampleNewAt() {
	id, err := objectid.NewAt(time.Date(2009, 11, 10, 23, 0, 0, 0, time.UTC))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(id.Timestamp())
	// Output: 2009-11-10 23:00:00 +0000 UTC
}

func ExampleOf() {
	type User struct{}
	type Order struct {
		ID    objectid.Of[Order] `json:"-"`
		Buyer objectid.Of[User]
	}

	buyer, err := objectid.ParseOf[User]("4e71009ce0395a172f000001")
	if err != nil {
		log.Fatal(err)
	}
	order := Order{ID: objectid.NewOf[Order](), Buyer: buyer} // ID: buyer would not compile
	out, _ := json.Marshal(order)
	fmt.Println(string(out))
	// Output: {"Buyer":"4e71009ce0395a172f000001"}
}

// Any ID converts to an Of, and back.
func ExampleOf_conversions() {
	type User struct{}
	type UserID = objectid.Of[User]

	bound := UserID(objectid.MinAt(time.Date(2024, 1, 31, 0, 0, 0, 0, time.UTC)))
	made := UserID(objectidtest.NewGenerator(nil).New())
	id, err := objectid.FromBytes(made[:])
	fmt.Println(bound, made, UserID(id) == made, made.ID() == id, err)
	// Output: 65b98d800000000000000000 386d43800000000000000001 true true <nil>
}

func ExampleNullID() {
	for _, input := range []string{`"4e71009ce0395a172f000001"`, `""`, `null`} {
		var coupon objectid.NullID
		if err := json.Unmarshal([]byte(input), &coupon); err != nil {
			log.Fatal(err)
		}
		inSQL, _ := coupon.Value()
		fmt.Println(coupon.Valid, inSQL)
	}
	// Output:
	// true 4e71009ce0395a172f000001
	// false <nil>
	// false <nil>
}

func ExampleNullOf() {
	type User struct{}
	var task struct{ Owner, Reviewer objectid.NullOf[User] }
	if err := json.Unmarshal([]byte(`{"Owner": "4e71009ce0395a172f000001", "Reviewer": ""}`), &task); err != nil {
		log.Fatal(err)
	}
	out, _ := json.Marshal(task)
	fmt.Println(string(out))
	// Output: {"Owner":"4e71009ce0395a172f000001","Reviewer":null}
}

func ExampleID_OrNull() {
	var unset objectid.ID
	fmt.Println(objectid.New().OrNull().Valid, unset.OrNull().Valid)
	// Output: true false
}

func ExampleOf_OrNull() {
	type User struct{}
	var task struct{ Owner objectid.NullOf[User] }
	task.Owner = objectid.NewOf[User]().OrNull()
	fmt.Println(task.Owner.Valid)
	// Output: true
}

func ExampleNullID_String() {
	for _, after := range []objectid.NullID{objectid.MustParse("4e71009ce0395a172f000001").OrNull(), {}} {
		fmt.Printf("/users?after=%v\n", after)
	}
	// Output:
	// /users?after=4e71009ce0395a172f000001
	// /users?after=
}

func ExampleMustParseOf() {
	type User struct{}
	admin := objectid.MustParseOf[User]("4e71009ce0395a172f000001")
	fmt.Println(admin)
	// Output: 4e71009ce0395a172f000001
}

func ExampleAsIDs() {
	type User struct{}
	users := make([]objectid.Of[User], 2)
	objectid.Fill(objectid.AsIDs(users))
	fmt.Println(users[0].Less(users[1]))
	// Output: true
}

// Wrap each argument that is stored in, or compared with, a binary column.
func ExampleBinary() {
	id := objectid.MustParse("4e71009ce0395a172f000001")
	asText, _ := id.Value()
	asBytes, _ := objectid.Binary{ID: id}.Value()
	fmt.Printf("%q\n% x\n", asText, asBytes)
	// Output:
	// "4e71009ce0395a172f000001"
	// 4e 71 00 9c e0 39 5a 17 2f 00 00 01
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

// A fixed clock, identity and counter start make IDs repeatable. Package
// objectidtest does this for you.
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

// A service that runs on thousands of hosts, all with one PID, calls Reseed at start-up.
func ExampleReseed() {
	before := objectid.New()
	objectid.Reseed()
	after := objectid.New()
	fmt.Println("same identity:", before.Machine() == after.Machine() && before.PID() == after.PID())
	// Output: same identity: false
}

// By default, a generator holds for a minute at most. This one keeps its order for a day.
func ExampleWithMaxHold() {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	g, err := objectid.NewGenerator(
		objectid.WithMaxHold(24*time.Hour),
		objectid.WithClock(func() time.Time { return now }), // only for this example
	)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.New().Timestamp())

	now = now.Add(-time.Hour) // the generator holds
	fmt.Println(g.New().Timestamp())

	now = now.AddDate(-5, 0, 0) // it follows the clock
	fmt.Println(g.New().Timestamp())
	// Output:
	// 2030-01-01 00:00:00 +0000 UTC
	// 2030-01-01 00:00:00 +0000 UTC
	// 2024-12-31 23:00:00 +0000 UTC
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

// base64url takes 16 characters. Unlike hex, it does not sort as the IDs do.
func Example_shorterText() {
	id := objectid.MustParse("4e71009ce0395a172f000001")
	short := base64.RawURLEncoding.EncodeToString(id[:])
	fmt.Println(short)

	raw, err := base64.RawURLEncoding.DecodeString(short)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(objectid.FromBytes(raw))
	// Output:
	// TnEAnOA5WhcvAAAB
	// 4e71009ce0395a172f000001 <nil>
}

// An ID fits in a UUID of version 8, which is for custom layouts. The UUIDs sort as
// the IDs do. No other UUID converts back, since it has more bits than an ID.
func Example_uuid() {
	toUUID := func(id objectid.ID) [16]byte {
		const version, variant = 0x80, 0x80
		return [16]byte(slices.Concat(id[:6], []byte{version, id[6], variant}, id[7:], []byte{0, 0}))
	}
	fromUUID := func(u [16]byte) (id objectid.ID, ok bool) {
		id = objectid.ID(slices.Concat(u[:6], u[7:8], u[9:14]))
		return id, toUUID(id) == u
	}

	u := toUUID(objectid.MustParse("4e71009ce0395a172f000001"))
	fmt.Printf("%x-%x-%x-%x-%x\n", u[:4], u[4:6], u[6:8], u[8:10], u[10:])
	fmt.Println(fromUUID(u))
	// Output:
	// 4e71009c-e039-805a-8017-2f0000010000
	// 4e71009ce0395a172f000001 true
}

// Each worker's upper bound is the next one's lower bound, so every ID of the day
// goes to exactly one of them.
func Example_parallelScan() {
	const workers = 3
	from := time.Date(2024, 1, 31, 0, 0, 0, 0, time.UTC)
	to := from.AddDate(0, 0, 1)

	low, share := objectid.MinAt(from), to.Sub(from)/workers
	for left := workers - 1; left >= 0; left-- {
		high := objectid.MinAt(to.Add(-share * time.Duration(left)))
		fmt.Println(low, "<= id <", high)
		low = high
	}
	// Output:
	// 65b98d800000000000000000 <= id < 65b9fe000000000000000000
	// 65b9fe000000000000000000 <= id < 65ba6e800000000000000000
	// 65ba6e800000000000000000 <= id < 65badf000000000000000000
}
