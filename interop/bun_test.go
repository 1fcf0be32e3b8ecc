package interop

import (
	"database/sql"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"github.com/objectid/objectid"
)

func TestBunNeedsAColumnType(t *testing.T) {
	type Guess struct {
		ID   objectid.ID
		Null objectid.NullID
	}
	type Post struct {
		ID     objectid.ID     `bun:",pk,type:text"`
		Author UserID          `bun:",type:text"`
		Editor objectid.NullID `bun:",type:text"`
		Critic NullUserID      `bun:",type:text"`
		Device objectid.Binary `bun:",type:bytea"`
	}
	db := bun.NewDB(must(sql.Open("pgx", address(t, postgresVariable)))(t), pgdialect.New())
	db.SetMaxOpenConns(1) // temporary tables belong to a connection
	defer func() { assert.NoError(t, db.Close()) }()

	assert.Contains(t, db.NewCreateTable().Model(&Guess{}).String(), `"id" BYTEA, "null" JSONB`, "but both are written as hex")

	want := Post{known, UserID(known), valid(known), validUser(known), objectid.Binary{ID: known}}
	got := Post{ID: known}
	must(db.NewCreateTable().Model(&want).Temp().Exec(t.Context()))(t)
	must(db.NewInsert().Model(&want).Exec(t.Context()))(t)
	require.NoError(t, db.NewSelect().Model(&got).WherePK().Scan(t.Context()))
	assert.Equal(t, want, got)
}
