//go:build go1.27

package bench

import (
	"testing"
	"uuid"

	"github.com/objectid/objectid"
)

// BenchmarkUUID races version 7 of the standard library's UUIDs.
func BenchmarkUUID(b *testing.B) {
	uuids := each(ids, func(objectid.ID) uuid.UUID { return uuid.NewV7() })
	texts := each(uuids, uuid.UUID.String)
	for _, r := range []struct {
		name       string
		ours, uuid func(i int)
	}{
		{"New", func(int) { sinkID = objectid.New() }, func(int) { sinkWide = uuid.NewV7() }},
		{"Hex", func(i int) { sinkString = ids[i].Hex() }, func(i int) { sinkString = uuids[i].String() }},
		{"Parse", func(i int) { sinkID, sinkErr = objectid.Parse(hexes[i]) }, func(i int) { sinkWide, sinkErr = uuid.Parse(texts[i]) }},
	} {
		enter(b, r.name, "ours", loop(r.ours))
		enter(b, r.name, "uuid", loop(r.uuid))
	}
}
