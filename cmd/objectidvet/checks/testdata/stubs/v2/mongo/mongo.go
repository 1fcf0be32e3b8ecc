package mongo

import "context"

type (
	InsertOneResult  struct{ InsertedID any }
	InsertManyResult struct{ InsertedIDs []any }
	UpdateResult     struct{ UpsertedID any }
	BulkWriteResult  struct{ UpsertedIDs map[int64]any }

	ClientBulkWriteResult struct{ InsertResults map[int]InsertOneResult }

	GridFSUploadStream struct{ FileID any }

	Collection struct{}
	Cursor     struct{}
)

func (*Collection) InsertOne(context.Context, any) (*InsertOneResult, error) { return nil, nil }

func (*Collection) InsertMany(context.Context, any) (*InsertManyResult, error) { return nil, nil }

func (*Collection) UpdateOne(context.Context, any, any) (*UpdateResult, error) { return nil, nil }

func (*Collection) Distinct(context.Context, string, any) *Cursor { return nil }

func (*Cursor) Decode(any) error               { return nil }
func (*Cursor) All(context.Context, any) error { return nil }
