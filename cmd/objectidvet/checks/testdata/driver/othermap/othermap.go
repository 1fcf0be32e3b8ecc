package othermap

import (
	"reflect"

	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/v2/bson"
)

var stringType = reflect.TypeOf("")

func read(doc bson.M) objectid.ID { return doc["x"].(objectid.ID) } // want `panics`

// No entry decodes an ObjectId to an ID type.
func register(registry *bson.Registry, document reflect.Type) {
	registry.RegisterTypeMapEntry(bson.TypeEmbeddedDocument, document)
	registry.RegisterTypeMapEntry(bson.TypeObjectID, reflect.TypeFor[string]())
	registry.RegisterTypeMapEntry(bson.TypeObjectID, stringType)
	registry.RegisterTypeMapEntry(bson.TypeEmbeddedDocument, reflect.TypeFor[map[string]objectid.ID]())
}
