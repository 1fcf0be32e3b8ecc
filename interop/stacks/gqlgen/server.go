// Package gqlgen serves notes over GraphQL. The glue is gqlgen.yml and the folder scalars.
package gqlgen

//go:generate go tool gqlgen generate

import (
	"context"
	"net/http"

	"github.com/99designs/gqlgen/graphql/handler"
	"github.com/99designs/gqlgen/graphql/handler/transport"

	"github.com/objectid/objectid/interop/stacks/gqlgen/generated"
	"github.com/objectid/objectid/interop/stacks/notes"
)

func server(store notes.Store) http.Handler {
	s := handler.New(generated.NewExecutableSchema(generated.Config{Resolvers: resolver{store}}))
	s.AddTransport(transport.POST{})
	return s
}

type resolver struct{ notes.Store }

func (r resolver) Query() generated.QueryResolver       { return r }
func (r resolver) Mutation() generated.MutationResolver { return r }

func (r resolver) Note(ctx context.Context, id notes.ID) (notes.Note, error) { return r.Get(ctx, id) }

func (r resolver) Notes(ctx context.Context, ids []notes.ID) ([]notes.Note, error) {
	return r.List(ctx, ids)
}

func (r resolver) Page(ctx context.Context, after *notes.NullID) ([]notes.Note, error) {
	if after == nil {
		return r.Store.Page(ctx, notes.ID{})
	}
	return r.Store.Page(ctx, after.ID)
}
