package mongo

import "context"

type (
	InsertOneResult  struct{ InsertedID any }
	InsertManyResult struct{ InsertedIDs []any }
	UpdateResult     struct{ UpsertedID any }

	Collection struct{}
)

func (*Collection) Distinct(context.Context, string, any) ([]any, error) { return nil, nil }
