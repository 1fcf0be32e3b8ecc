package objectidtest_test

import (
	"fmt"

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
