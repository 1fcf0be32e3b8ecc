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
	m.ID = id.(objectid.ID) // want `^a value from the driver would be bson.ObjectID; write switch v := id.\(type\) { case objectid.ID: got = v; case bson.ObjectID: got = objectid.ID\(v\) }$`
}

func everyType(v any) {
	_ = v.(other.UserID)                // want `got = other.UserID\(v\) }$`
	_ = v.(objectid.NullID)             // want `got = objectid.ID\(v\).OrNull\(\) }$`
	_ = v.(objectid.NullOf[other.User]) // want `got = objectid.Of\[other.User\]\(v\).OrNull\(\) }$`
	_ = v.(objectid.Binary)             // want `got = objectid.Binary{ID: objectid.ID\(v\)} }$`
	_, _ = v.(objectid.ID)              // want `would be bson.ObjectID`
	switch v.(type) {
	case string, objectid.ID: // want `would be bson.ObjectID`
	}
}

func decoded(ctx context.Context, c *mongo.Collection, cursor *mongo.Cursor, upload *mongo.GridFSUploadStream) {
	_ = upload.FileID.(objectid.ID) // want `would be`

	var values []any
	c.Distinct(ctx, "owner", nil).Decode(&values)
	_ = values[0].(objectid.ID) // want `would be`

	doc := map[string]any{"kind": "default"}
	cursor.Decode(&doc)
	_ = doc["_id"].(objectid.ID) // want `would be`

	row := struct{ Owner any }{Owner: "nobody"}
	row.Owner = objectid.New()
	cursor.Decode(&row)
	_ = row.Owner.(objectid.ID) // want `would be`
}

var last any = objectid.New()

var atStart = last.(objectid.ID) // want `would be`

func unsure(v, w any, cache *sync.Map, load func() any, id objectid.ID) {
	if v == nil {
		v = id
	}
	_ = v.(objectid.ID) // want `would be`

	w = id
	w = load()
	_ = w.(objectid.ID) // want `would be`

	cached, _ := cache.Load("user")
	_ = cached.(objectid.ID) // want `would be`
}
