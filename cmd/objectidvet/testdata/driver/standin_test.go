package driver

import (
	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

// Neither of these hides the mistakes in the other files.
func hide() {
	owner(bson.M{"owner": objectid.New()})
	_ = mongo.InsertOneResult{InsertedID: objectid.New()}
}

func standIn(filter bson.M, result mongo.InsertOneResult) {
	_ = filter["x"].(objectid.ID)
	_ = result.InsertedID.(objectid.ID)
}
