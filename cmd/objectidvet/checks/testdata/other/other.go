// Package other stands for the rest of an application.
package other

import (
	"errors"

	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/v2/bson"
)

type (
	User   struct{}
	Order  struct{}
	Key    = objectid.ID
	UserID = objectid.Of[User]

	Event struct{ Document bson.M }

	// These share only their names with the library's and the driver's.
	ID        [12]byte
	Of[T any] [12]byte
	M         map[string]any
	Result    struct{ InsertedID any }
)

var ErrInvalid = errors.New("invalid")

func Filter() bson.M { return bson.M{"_id": objectid.New()} }

func Stamp(doc bson.M) { doc["_id"] = objectid.New() }

func Get(objectid.ID) {}
