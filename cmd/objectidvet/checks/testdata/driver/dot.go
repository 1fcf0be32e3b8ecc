package driver

import . "github.com/objectid/objectid"
import "go.mongodb.org/mongo-driver/v2/mongo"

func dot(result *mongo.InsertOneResult) ID {
	return result.InsertedID.(ID) // want `panics`
}
