// Package reversed imports the two drivers in the other order.
package reversed

import (
	_ "go.mongodb.org/mongo-driver/v2/bson"

	"github.com/objectid/objectid"
	_ "go.mongodb.org/mongo-driver/bson"
)

func read(v any) objectid.ID { return v.(objectid.ID) } // want `bson.ObjectID, .*panics`
