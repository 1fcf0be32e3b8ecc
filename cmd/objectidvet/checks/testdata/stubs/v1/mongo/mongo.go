package mongo

import "context"

type (
	InsertOneResult  struct{ InsertedID any }
	InsertManyResult struct{ InsertedIDs []any }
	UpdateResult     struct{ UpsertedID any }

	Collection struct{}
)

func (*Collection) Distinct(context.Context, string, any) ([]any, error) { return nil, nil }

func (*Collection) InsertOne(context.Context, any) (*InsertOneResult, error) { return nil, nil }
