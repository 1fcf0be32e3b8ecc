package objectidtest_test

import (
	"fmt"
	"time"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/objectidtest"
)

// Shop takes its generator as a field. In production, set it to objectid.Default().
type Shop struct {
	IDs    *objectid.Generator
	Orders map[objectid.ID]string
}

func (s *Shop) Order(item string) objectid.ID {
	id := s.IDs.New()
	s.Orders[id] = item
	return id
}

// Each test makes its own Shop and generator, so the tests can run in parallel.
// Under testing/synctest, pass time.Now instead of nil.
func Example() {
	shop := Shop{IDs: objectidtest.NewGenerator(nil), Orders: map[objectid.ID]string{}}
	fmt.Println(shop.Order("tea"))
	fmt.Println(shop.Order("milk"))
	// Output:
	// 386d43800000000000000001
	// 386d43800000000000000002
}

// This is for code that calls New or NewOf. In a test, restore the default with t.Cleanup.
func Example_setDefault() {
	objectid.SetDefault(objectidtest.NewGenerator(nil))
	defer objectid.SetDefault(nil)
	fmt.Println(objectid.New(), objectid.NewOf[Shop]())
	// Output: 386d43800000000000000001 386d43800000000000000002
}

// A generator does not follow its clock backwards.
func ExampleNewGenerator() {
	now := time.Date(2024, 1, 31, 0, 0, 0, 0, time.UTC)
	g := objectidtest.NewGenerator(func() time.Time { return now })
	fmt.Println(g.New().Timestamp())
	now = now.AddDate(-1, 0, 0)
	fmt.Println(g.New().Timestamp())
	// Output:
	// 2024-01-31 00:00:00 +0000 UTC
	// 2024-01-31 00:00:00 +0000 UTC
}
