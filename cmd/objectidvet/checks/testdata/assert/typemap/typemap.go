package typemap

import (
	"reflect"

	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/v2/bson"
)

func read(v any) objectid.ID { return v.(objectid.ID) }

func register(registry *bson.Registry) {
	registry.RegisterTypeMapEntry(bson.TypeObjectID, reflect.TypeFor[objectid.ID]())
}
