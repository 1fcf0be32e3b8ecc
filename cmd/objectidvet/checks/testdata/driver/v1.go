package driver

import (
	"fixtures/other"
	oid "github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/bson"
	"go.mongodb.org/mongo-driver/mongo"
)

func v1(data []byte, id oid.ID) {
	var (
		m bson.M
		d bson.D
	)
	bson.Unmarshal(data, &m)
	bson.Unmarshal(data, &d)
	_ = m["x"].(oid.ID)                 // want `^if this value is the driver's primitive.ObjectID, this assertion panics; write switch v := m\["x"\].\(type\) { case objectid.ID: got = v; case primitive.ObjectID: got = objectid.ID\(v\); default: panic\("not an ID"\) }$`
	_ = m["x"].(other.UserID)           // want `panics`
	_ = m["x"].(oid.NullID)             // want `panics`
	_ = m["x"].(oid.NullOf[other.User]) // want `panics`
	_ = m["x"].(oid.Binary)             // want `panics`
	_ = m["x"].(bson.A)[0].(oid.ID)     // want `panics`
	_ = d[0].Value == id                // want `^if this value is the driver's primitive.ObjectID, it never equals this; write \(d\[0\].Value == id \|\| d\[0\].Value == primitive.ObjectID\(id\)\)$`
	_ = d.Map()["x"].(oid.ID)           // want `panics`
	_ = bson.D{{Key: "x", Value: id}}.Map()["x"].(oid.ID)

	_ = new(mongo.InsertOneResult).InsertedID.(oid.ID)      // want `panics`
	_ = new(mongo.InsertManyResult).InsertedIDs[0].(oid.ID) // want `panics`
	_ = new(mongo.UpdateResult).UpsertedID.(oid.ID)         // want `panics`
}
