// Package both imports both drivers, as a program does while it moves to v2.
package both

import (
	"github.com/objectid/objectid"
	_ "go.mongodb.org/mongo-driver/bson"
	_ "go.mongodb.org/mongo-driver/v2/bson"
)

func read(v any) objectid.ID { return v.(objectid.ID) } // want `bson.ObjectID, .*panics`
