package interop

import (
	"bytes"
	"context"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/rs/xid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"github.com/objectid/objectid"
)

// The conversions of docs/migrating.md.

func parseOldOrNew(text string) (objectid.ID, error) {
	if len(text) == 20 {
		old, err := xid.FromString(text)
		return objectid.ID(old), err
	}
	return objectid.Parse(text)
}

func convertColumn(ctx context.Context, tx pgx.Tx, table, column string) error {
	const read = "SELECT DISTINCT %[2]s FROM %[1]s WHERE %[2]s IS NOT NULL"
	const write = `UPDATE %[1]s SET %[2]s = pairs.new_text
		FROM unnest($1::text[], $2::text[]) AS pairs(old_text, new_text) WHERE %[2]s = pairs.old_text`

	rows, _ := tx.Query(ctx, fmt.Sprintf(read, table, column)) // CollectRows returns the error
	oldTexts, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil {
		return err
	}
	var newTexts []string
	for _, text := range oldTexts {
		id, err := parseOldOrNew(text)
		if err != nil {
			return fmt.Errorf("%s.%s has %q: %w", table, column, text, err)
		}
		newTexts = append(newTexts, id.Hex())
	}
	_, err = tx.Exec(ctx, fmt.Sprintf(write, table, column), oldTexts, newTexts)
	return err
}

func convertCollection(ctx context.Context, from, to *mongo.Collection, fields ...string) error {
	cursor, err := from.Find(ctx, bson.M{})
	if err != nil {
		return err
	}
	defer func() { _ = cursor.Close(ctx) }()
	for cursor.Next(ctx) {
		var document bson.D
		if err := cursor.Decode(&document); err != nil {
			return err
		}
		for i, field := range document {
			if slices.Contains(fields, field.Key) {
				if document[i].Value, err = convertValue(field.Value); err != nil {
					return fmt.Errorf("%s has %v: %w", field.Key, field.Value, err)
				}
			}
		}
		if _, err := to.InsertOne(ctx, document); err != nil {
			return err
		}
	}
	return cursor.Err()
}

func convertValue(value any) (any, error) {
	switch value := value.(type) {
	case bson.Binary: // the field was an xid.ID
		return objectid.FromBytes(value.Data)
	case string: // the field was xid's text
		return parseOldOrNew(value)
	case nil, bson.ObjectID:
		return value, nil
	}
	return nil, fmt.Errorf("cannot convert a %T", value)
}

// The tests.

func TestXidHasTheSameFields(t *testing.T) {
	for _, id := range append(variedIDs(2000), objectid.ID(xid.New())) {
		theirs := xid.ID(id)
		require.Equal(t, id.Timestamp(), theirs.Time().UTC())
		require.Equal(t, id.Machine(), [3]byte(theirs.Machine()))
		require.Equal(t, id.PID(), theirs.Pid())
		require.EqualValues(t, id.Counter(), theirs.Counter())
		require.Equal(t, id.IsZero(), theirs.IsNil())
		require.Equal(t, id[:], theirs.Bytes())

		require.Equal(t, id, must(parseOldOrNew(theirs.String()))(t))
		require.Equal(t, id, must(parseOldOrNew(id.Hex()))(t))
	}
	for _, bad := range []string{"", "nope", strings.Repeat("z", 20), strings.Repeat("z", 24)} {
		_, err := parseOldOrNew(bad)
		assert.Error(t, err, bad)
	}
}

// docs/migrating.md warns of each of these.
func TestXidTraps(t *testing.T) {
	old := xid.NewWithTime(midnight)
	assert.False(t, objectid.IsValid(old.String()))
	assert.Error(t, json.Unmarshal(must(json.Marshal(old))(t), new(objectid.ID)))
	assert.Error(t, new(objectid.ID).Scan(must(old.Value())(t)))
	var stored bytes.Buffer
	require.NoError(t, gob.NewEncoder(&stored).Encode(old))
	assert.Error(t, gob.NewDecoder(&stored).Decode(new(objectid.ID)))

	later := objectid.MinAt(midnight.AddDate(5, 0, 0))
	assert.Less(t, later.Hex(), old.String(), "in one column, the new row sorts first")

	_, err := xid.FromString(strings.ToUpper(xid.ID(known).String()))
	assert.Error(t, err)
	assert.True(t, objectid.IsValid(strings.ToUpper(known.Hex())))
}

// oldKeys returns keys that xid made on different days, oldest first, and the same keys as IDs.
func oldKeys() (old []xid.ID, ids []objectid.ID) {
	for day := range 50 {
		old = append(old, xid.NewWithTime(midnight.Add(time.Duration(day)*24*time.Hour)))
		ids = append(ids, objectid.ID(old[day]))
	}
	return old, ids
}

// xidTable fills a table as a program with xid would, and returns its connection. Each row's
// parent is the row before it, and its column raw has the 12 bytes of its key.
func xidTable(t *testing.T, keys []xid.ID) *pgx.Conn {
	ctx := context.Background()
	conn := must(pgx.Connect(ctx, address(t, postgresVariable)))(t)
	t.Cleanup(func() { assert.NoError(t, conn.Close(ctx)) })
	must(conn.Exec(ctx, "CREATE TEMPORARY TABLE posts (id char(20) PRIMARY KEY, parent char(20) REFERENCES posts, raw bytea)"))(t)
	var parent xid.ID // which is stored as NULL
	for _, key := range keys {
		must(conn.Exec(ctx, "INSERT INTO posts VALUES ($1, $2, $3)", must(key.Value())(t), must(parent.Value())(t), key.Bytes()))(t)
		parent = key
	}
	return conn
}

// convertPosts takes the steps of docs/migrating.md.
func convertPosts(t *testing.T, conn *pgx.Conn) error {
	ctx, statements := t.Context(), codeBlocks(t, "../docs/migrating.md", "sql")
	return pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		must(tx.Exec(ctx, statements[0]))(t)
		for _, column := range []string{"id", "parent"} {
			if err := convertColumn(ctx, tx, "posts", column); err != nil {
				return err
			}
		}
		must(tx.Exec(ctx, statements[1]))(t)
		return nil
	})
}

func TestXidKeysConvertInPostgreSQL(t *testing.T) {
	type post struct {
		ID     objectid.ID
		Parent objectid.NullID
		Raw    objectid.Binary
	}
	old, ids := oldKeys()
	conn := xidTable(t, old)
	var want []post
	var parent objectid.ID
	for _, id := range ids {
		want, parent = append(want, post{id, parent.OrNull(), objectid.Binary{ID: id}}), id
	}
	read := func(query string, args ...any) []post {
		return must(pgx.CollectRows(must(conn.Query(t.Context(), query, args...))(t), pgx.RowToStructByPos[post]))(t)
	}
	for range 2 { // a second run changes nothing
		require.NoError(t, convertPosts(t, conn))
		assert.Equal(t, want, read("SELECT * FROM posts ORDER BY id"))
	}
	assert.Equal(t, want[7:8], read("SELECT * FROM posts WHERE id = $1 AND raw = $2", ids[7], objectid.Binary{ID: ids[7]}))
}

func TestXidKeysStayAsTheyWereAfterABadOne(t *testing.T) {
	old, _ := oldKeys()
	conn := xidTable(t, old)
	must(conn.Exec(t.Context(), "INSERT INTO posts VALUES ('nope')"))(t)
	assert.ErrorContains(t, convertPosts(t, conn), `posts.id has "nope"`)

	var unchanged int
	require.NoError(t, conn.QueryRow(t.Context(), "SELECT count(*) FROM posts WHERE length(id) = 20").Scan(&unchanged))
	assert.Equal(t, len(old), unchanged)
}

func TestXidKeysConvertInMongoDB(t *testing.T) {
	for name, stored := range map[string]func(xid.ID) any{
		"binary": func(key xid.ID) any { return key },
		"string": func(key xid.ID) any { return key.String() },
	} {
		t.Run(name, func(t *testing.T) {
			ctx, from := t.Context(), collection(t)
			to := from.Database().Collection(from.Name() + "/converted")
			defer func() { assert.NoError(t, to.Drop(ctx)) }()

			old, ids := oldKeys()
			want := []Node{{ID: ids[0]}}
			must(from.InsertOne(ctx, bson.M{"_id": stored(old[0]), "parent": nil, "other": old[0].String()}))(t)
			for i := 1; i < len(old); i++ {
				must(from.InsertOne(ctx, bson.M{"_id": stored(old[i]), "parent": stored(old[i-1])}))(t)
				want = append(want, Node{ID: ids[i], Parent: &ids[i-1]})
			}
			assert.Empty(t, find(t, from, bson.M{"_id": ids[7]}), "the docs warn of this")

			require.NoError(t, convertCollection(ctx, from, to, "_id", "parent"))
			assert.Equal(t, want, find(t, to, bson.M{}))
			assert.Equal(t, want[7:8], find(t, to, bson.M{"_id": ids[7], "parent": ids[6]}))
			assert.Equal(t, want[:1], find(t, to, bson.M{"other": old[0].String()}))

			require.NoError(t, to.Drop(ctx))
			must(from.UpdateByID(ctx, stored(old[7]), bson.M{"$set": bson.M{"parent": bson.A{}}}))(t)
			assert.ErrorContains(t, convertCollection(ctx, from, to, "_id", "parent"), "cannot convert a bson.A")
		})
	}
}
