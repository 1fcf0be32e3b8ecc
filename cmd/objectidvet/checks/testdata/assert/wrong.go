package assert

import (
	"context"
	"sync"

	"fixtures/other"
	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

type Model struct{ ID objectid.ID }

func (m *Model) Init(id any) {
	m.ID = id.(objectid.ID) // want `^if this value is the driver's bson.ObjectID, this assertion panics; write switch v := id.\(type\) { case objectid.ID: got = v; case bson.ObjectID: got = objectid.ID\(v\); default: panic\("not an ID"\) }$`
}

func everyType(v any) {
	_ = v.(other.UserID)                // want `^if this value is the driver's bson.ObjectID, this assertion panics; write switch v := v.\(type\) { case other.UserID: got = v; case bson.ObjectID: got = other.UserID\(v\); default: panic\("not an ID"\) }$`
	_ = v.(objectid.NullID)             // want `^if this value is the driver's bson.ObjectID, this assertion panics; write switch v := v.\(type\) { case objectid.NullID: got = v; case bson.ObjectID: got = objectid.ID\(v\).OrNull\(\); default: panic\("not an ID"\) }$`
	_ = v.(objectid.NullOf[other.User]) // want `^if this value is the driver's bson.ObjectID, this assertion panics; write switch v := v.\(type\) { case objectid.NullOf\[other.User\]: got = v; case bson.ObjectID: got = objectid.Of\[other.User\]\(v\).OrNull\(\); default: panic\("not an ID"\) }$`
	_ = v.(objectid.Binary)             // want `^if this value is the driver's bson.ObjectID, this assertion panics; write switch v := v.\(type\) { case objectid.Binary: got = v; case bson.ObjectID: got = objectid.Binary{ID: objectid.ID\(v\)}; default: panic\("not an ID"\) }$`
	_, _ = v.(objectid.ID)              // want `bson.ObjectID, .*always false`
	switch v.(type) {
	case string, objectid.ID: // want `bson.ObjectID, .*never runs`
	}
}

func decoded(ctx context.Context, c *mongo.Collection, cursor *mongo.Cursor, upload *mongo.GridFSUploadStream) {
	_ = upload.FileID.(objectid.ID) // want `panics`

	var values []any
	c.Distinct(ctx, "owner", nil).Decode(&values)
	_ = values[0].(objectid.ID) // want `panics`

	doc := map[string]any{"kind": "default"}
	cursor.Decode(&doc)
	_ = doc["_id"].(objectid.ID) // want `panics`

	row := struct{ Owner any }{Owner: "nobody"}
	row.Owner = objectid.New()
	cursor.Decode(&row)
	_ = row.Owner.(objectid.ID) // want `panics`
}

var last any = objectid.New()

var atStart = last.(objectid.ID) // want `panics`

func unsure(v, w any, cache *sync.Map, load func() any, id objectid.ID) {
	if v == nil {
		v = id
	}
	_ = v.(objectid.ID) // want `panics`

	w = id
	w = load()
	_ = w.(objectid.ID) // want `panics`

	cached, _ := cache.Load("user")
	_ = cached.(objectid.ID) // want `panics`
}
