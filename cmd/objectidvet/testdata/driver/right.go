package driver

import (
	"maps"
	"slices"

	"fixtures/other"
	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

func cures(doc bson.M, id objectid.ID) {
	_ = objectid.ID(doc["x"].(bson.ObjectID))
	_ = doc["x"] == bson.ObjectID(id)
	switch doc["x"].(type) {
	case objectid.ID:
	case bson.ObjectID:
	}
}

func otherValues(v any, plain map[string]any, m other.M, result other.Result, doc bson.M) {
	_ = v.(objectid.ID)
	_ = v.(bson.M)["x"].(objectid.ID)
	_ = plain["x"].(objectid.ID)
	_ = bson.M(plain)["x"].(objectid.ID)
	_ = m["x"].(objectid.ID)
	_ = result.InsertedID.(objectid.ID)
	_ = doc["x"].(other.ID)
}

func literals(id objectid.ID) {
	m, d := bson.M{"x": id, "list": bson.A{id}}, bson.D{{Key: "x", Value: id}}
	_ = m["x"].(objectid.ID)
	_ = m["list"].(bson.A)[0].(objectid.ID)
	_ = append(bson.A{}, id)[0].(objectid.ID)
	for _, e := range d {
		_ = e.Value == id
	}
	switch list := m["list"].(type) {
	case bson.A:
		_ = list[0].(objectid.ID)
	}
	for _, c := range []struct{ keyed, placed bson.M }{{keyed: m}, {nil, m}} {
		_ = c.keyed["x"].(objectid.ID)
		_ = c.placed["x"].(objectid.ID)
	}
	read := func(doc bson.M) { _ = doc["x"].(objectid.ID) }
	read(m)
	queue := make(chan bson.M, 1)
	queue <- m
	_ = (<-queue)["x"].(objectid.ID)
}

func written(a, b, c, e, f, g bson.M, d bson.D, docs []bson.M, list bson.A, id objectid.ID) {
	a["x"] = id
	_ = a["x"].(objectid.ID)

	alias := b
	alias["x"] = id
	_ = b["x"].(objectid.ID)

	stamp(c)
	_ = c["x"].(objectid.ID)

	other.Stamp(e)
	_ = e["x"].(objectid.ID)

	maps.Copy(f, a)
	_ = f["x"].(objectid.ID)

	var holder struct{ doc bson.M }
	holder.doc = g
	holder.doc["x"] = id
	_ = g["x"].(objectid.ID)

	d[0].Value = id
	_ = d[0].Value.(objectid.ID)

	for _, doc := range docs {
		doc["x"] = id
	}
	_ = docs[0]["x"].(objectid.ID)

	copy(list, []any{id})
	_ = list[0].(objectid.ID)
}

func stamp(v any) {
	switch v := v.(type) {
	case bson.M:
		v["x"] = objectid.New()
	}
}

func reassigned(doc bson.M, id objectid.ID) {
	v := doc["x"]
	if v == nil {
		v = id
	}
	_ = v.(objectid.ID)

	w := doc["x"]
	pointer := &w
	*pointer = id
	_ = w.(objectid.ID)
}

var defaults = bson.M{}

func filter() (bson.M, error) { return bson.M{"x": objectid.New()}, nil }

func match(filter bson.M, _ error) { _ = filter["x"].(objectid.ID) }

func isSet(filter bson.M) bool { return filter["x"] != objectid.ID{} }

type (
	finder interface {
		Find(...bson.M)
		Last() bson.M
	}
	memory struct{}
)

func (memory) Find(filters ...bson.M) { _ = filters[1]["x"].(objectid.ID) }

func builtElsewhere(f finder) {
	match(filter())
	_ = slices.ContainsFunc([]bson.M{other.Filter()}, isSet)
	f.Find(nil, other.Filter())
	_ = f.Last()["x"].(objectid.ID)
	_ = other.Filter()["x"].(objectid.ID)
	_ = defaults["x"].(objectid.ID)
}

func generic[T any, S ~[]T](cursor *mongo.Cursor, list S, visit func(...T)) {
	var doc bson.M
	cursor.Decode(&doc)
	visit(append(list, doc["x"].(T))...)
}

func eitherType(doc bson.M) objectid.ID {
	if id, ok := doc["_id"].(objectid.ID); ok {
		return id
	}
	return objectid.ID(doc["_id"].(bson.ObjectID))
}
