package mongo

type (
	InsertOneResult  struct{ InsertedID any }
	InsertManyResult struct{ InsertedIDs []any }
	UpdateResult     struct{ UpsertedID any }
)
