package protobuf

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/objectid/objectid"
	pb "github.com/objectid/objectid/interop/stacks/protobuf/generated"
)

var id = objectid.MustParseOf[Note]("4e71009ce0395a172f000001")

// receive returns what the other side reads from a message's bytes.
func receive(t *testing.T, sent *pb.Note) (Note, error) {
	wire, err := proto.Marshal(sent)
	require.NoError(t, err)
	var received pb.Note
	require.NoError(t, proto.Unmarshal(wire, &received))
	return fromMessage(&received)
}

func TestProtobufCarriesANote(t *testing.T) {
	for text, want := range map[string]Note{
		`{"id": "4e71009ce0395a172f000001"}`: {ID: id},
		`{"id": "4e71009ce0395a172f000001", "parent": "4e71009ce0395a172f000000", "links": ["4e71009ce0395a172f000002", "4e71009ce0395a172f000001"]}`: {
			ID: id, Parent: id.Prev().OrNull(), Links: []objectid.Of[Note]{id.Next(), id},
		},
	} {
		got, err := receive(t, toMessage(want))
		require.NoError(t, err)
		assert.Equal(t, want, got)
		assert.JSONEq(t, text, protojson.Format(toMessage(want)))
	}
}

func TestProtobufRefusesAMissingOrBadID(t *testing.T) {
	for _, c := range []struct {
		field   string
		message *pb.Note
	}{
		{"id: ", nil},
		{"id: ", toMessage(Note{})},
		{"id: ", &pb.Note{Id: "nope"}},
		{"parent: ", &pb.Note{Id: id.Hex(), Parent: "nope"}},
		{"links[0]: ", &pb.Note{Id: id.Hex(), Links: []string{"nope"}}},
		{"links[1]: ", toMessage(Note{ID: id, Links: []objectid.Of[Note]{id, {}}})},
	} {
		_, err := receive(t, c.message)
		assert.ErrorIs(t, err, objectid.ErrInvalid, c.field)
		assert.ErrorContains(t, err, c.field)
	}
}
