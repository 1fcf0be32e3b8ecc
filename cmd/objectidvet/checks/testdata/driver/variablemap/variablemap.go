package variablemap

import (
	"reflect"

	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/v2/bson"
)

var idType = reflect.TypeFor[objectid.ID]()

func read(doc bson.M) objectid.ID { return doc["x"].(objectid.ID) }

func register(registry *bson.Registry) { registry.RegisterTypeMapEntry(bson.TypeObjectID, idType) }
