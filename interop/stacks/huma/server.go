// Package huma serves notes with huma. The glue is in the tags of its fields.
package huma

import (
	"context"
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/interop/stacks/notes"
)

// huma describes every ID as a string. The tags add its pattern, and which may be null.
type note struct {
	ID     notes.ID        `json:"id" pattern:"^[0-9a-fA-F]{24}$" readOnly:"true"`
	Parent notes.NullID    `json:"parent" pattern:"^[0-9a-fA-F]{24}$" nullable:"true"`
	Author objectid.ID     `json:"author" pattern:"^[0-9a-fA-F]{24}$"`
	Editor objectid.NullID `json:"editor" pattern:"^[0-9a-fA-F]{24}$" nullable:"true"`
}

type (
	body[T any] struct{ Body T }
	getInput    struct {
		ID notes.ID `path:"id" pattern:"^[0-9a-fA-F]{24}$"`
	}
	listInput struct {
		IDs []notes.ID `query:"id,explode"`
	}
	pageInput struct {
		After notes.NullID `query:"after" pattern:"^[0-9a-fA-F]{24}$"` // its field ID is the cursor: see Store.Page
	}
)

func server(store notes.Store) (http.Handler, huma.API) {
	mux, config := http.NewServeMux(), huma.DefaultConfig("Notes", "1")
	config.CreateHooks = nil // leaves $schema out of the answers
	api := humago.New(mux, config)
	huma.Post(api, "/notes", func(ctx context.Context, in *body[note]) (*body[note], error) {
		return one(store.Create(ctx, notes.Note(in.Body)))
	})
	huma.Get(api, "/notes/{id}", func(ctx context.Context, in *getInput) (*body[note], error) {
		return one(store.Get(ctx, in.ID))
	})
	huma.Get(api, "/notes", func(ctx context.Context, in *listInput) (*body[[]note], error) {
		return many(store.List(ctx, in.IDs))
	})
	huma.Get(api, "/page", func(ctx context.Context, in *pageInput) (*body[[]note], error) {
		return many(store.Page(ctx, in.After.ID))
	})
	return mux, api
}

func one(n notes.Note, err error) (*body[note], error) {
	if errors.Is(err, notes.ErrNotFound) {
		err = huma.Error404NotFound(err.Error())
	}
	return &body[note]{note(n)}, err
}

func many(found []notes.Note, err error) (*body[[]note], error) {
	var out body[[]note]
	for _, n := range found {
		out.Body = append(out.Body, note(n))
	}
	return &out, err
}
