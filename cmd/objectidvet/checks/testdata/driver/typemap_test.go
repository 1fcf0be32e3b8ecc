package driver

import (
	"reflect"

	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/v2/bson"
)

// This exempts the tests, and hides no mistake in the other files.
func inTest(registry *bson.Registry, doc bson.M) {
	registry.RegisterTypeMapEntry(bson.TypeObjectID, reflect.TypeOf(objectid.ID{}))
	_ = doc["x"].(objectid.ID)
}
