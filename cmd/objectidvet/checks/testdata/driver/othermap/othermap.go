package othermap

import (
	"reflect"

	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/v2/bson"
)

func read(doc bson.M) objectid.ID { return doc["x"].(objectid.ID) } // want `panics`

// Neither entry is for an ID type.
func register(registry *bson.Registry, document reflect.Type) {
	registry.RegisterTypeMapEntry(bson.TypeEmbeddedDocument, document)
	registry.RegisterTypeMapEntry(bson.TypeObjectID, reflect.TypeFor[string]())
}
