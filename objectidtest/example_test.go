package objectidtest_test

import (
	"fmt"
	"time"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/objectidtest"
)

type UserID = objectid.Of[User]

type User struct {
	ID   UserID
	Name string
}

// Club takes its generator as a field. In production, set it to objectid.Default().
type Club struct {
	IDs *objectid.Generator
}

func (c Club) SignUp(name string) User {
	return User{ID: UserID(c.IDs.New()), Name: name}
}

// Each test makes a generator from its own name:
//
//	func TestSignUp(t *testing.T) {
//		t.Parallel()
//		club := Club{IDs: objectidtest.NewGeneratorFor(t.Name(), nil)}
//		// ...
//	}
//
// An example has no t, so this one spells out the names of two such tests. Each gets the
// same IDs on every run, and none of the other's.
func Example() {
	for _, testName := range []string{"TestSignUp", "TestRename"} {
		club := Club{IDs: objectidtest.NewGeneratorFor(testName, nil)}
		fmt.Println(club.SignUp("Ada"), club.SignUp("Grace"))
	}
	// Output:
	// {386d438018df40145e000001 Ada} {386d438018df40145e000002 Grace}
	// {386d43805a0e9467fb000001 Ada} {386d43805a0e9467fb000002 Grace}
}

// This is for code that calls New or NewOf. In a test, restore the default with t.Cleanup.
func Example_setDefault() {
	objectid.SetDefault(objectidtest.NewGenerator(nil))
	defer objectid.SetDefault(nil)
	fmt.Println(objectid.New(), objectid.NewOf[User]())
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
