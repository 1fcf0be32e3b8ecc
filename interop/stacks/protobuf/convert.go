// Package protobuf carries IDs in a protobuf message, as docs/stacks.md#protobuf-and-grpc shows.
package protobuf

//go:generate go run ./generator

import (
	"fmt"

	"github.com/objectid/objectid"
	pb "github.com/objectid/objectid/interop/stacks/protobuf/generated"
)

type Note struct {
	ID     objectid.Of[Note]
	Parent objectid.NullOf[Note]
	Links  []objectid.Of[Note]
}

func toMessage(note Note) *pb.Note {
	message := &pb.Note{Id: note.ID.OrNull().String(), Parent: note.Parent.String()}
	for _, link := range note.Links {
		message.Links = append(message.Links, link.OrNull().String())
	}
	return message
}

func fromMessage(message *pb.Note) (note Note, err error) {
	if note.ID, err = objectid.ParseOf[Note](message.GetId()); err != nil {
		return Note{}, fmt.Errorf("id: %w", err)
	}
	if err := note.Parent.UnmarshalParam(message.GetParent()); err != nil {
		return Note{}, fmt.Errorf("parent: %w", err)
	}
	for i, text := range message.GetLinks() {
		link, err := objectid.ParseOf[Note](text)
		if err != nil {
			return Note{}, fmt.Errorf("links[%d]: %w", i, err)
		}
		note.Links = append(note.Links, link)
	}
	return note, nil
}
