package typemap

import (
	"reflect"

	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/v2/bson"
)

func read(doc bson.M) objectid.ID { return doc["x"].(objectid.ID) }

func register(registry *bson.Registry) {
	registry.RegisterTypeMapEntry(bson.TypeObjectID, reflect.TypeFor[objectid.ID]())
}
