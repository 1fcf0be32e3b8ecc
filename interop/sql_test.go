package interop

import (
	"context"
	"database/sql"
	"os"
	"regexp"
	"testing"

	_ "github.com/go-sql-driver/mysql"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	_ "github.com/jackc/pgx/v5/stdlib"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	_ "modernc.org/sqlite"

	"github.com/objectid/objectid"
)

// A connection is what the tests need of either SQL interface.
type connection struct {
	exec  func(query string, args ...any) error
	query func(query string, args ...any) (rows, error)
}

type rows interface {
	Next() bool
	Scan(...any) error
	Err() error
}

// column returns the one column of a query's result.
func column[T any](t *testing.T, c connection, query string, args ...any) (values []T) {
	t.Helper()
	result := must(c.query(query, args...))(t)
	for result.Next() {
		var value T
		require.NoError(t, result.Scan(&value))
		values = append(values, value)
	}
	require.NoError(t, result.Err())
	return values
}

// scanError returns the error from reading a query's one value into an ID.
func scanError(t *testing.T, c connection, query string) (err error) {
	id := known
	for result := must(c.query(query))(t); result.Next(); {
		err = result.Scan(&id)
	}
	assert.Equal(t, known, id)
	return err
}

func openSQL(t *testing.T, driver, source string) connection {
	db := must(sql.Open(driver, source))(t)
	db.SetMaxOpenConns(1) // temporary tables belong to a connection
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	dialect := func(query string) string {
		if driver == "mysql" {
			return regexp.MustCompile(`\$\d`).ReplaceAllString(query, "?")
		}
		return query
	}
	return connection{
		func(query string, args ...any) error { _, err := db.Exec(dialect(query), args...); return err },
		func(query string, args ...any) (rows, error) { return db.Query(dialect(query), args...) },
	}
}

// The lines of docs/sql.md for lists with pgx.

func registerLists(_ context.Context, conn *pgx.Conn) error {
	conn.TypeMap().RegisterDefaultPgType([]objectid.ID{}, "_text")
	conn.TypeMap().RegisterDefaultPgType([]UserID{}, "_text")
	conn.TypeMap().RegisterDefaultPgType([]objectid.Binary{}, "_bytea")
	return nil
}

func openPool(ctx context.Context, config *pgxpool.Config) (*pgxpool.Pool, error) {
	config.AfterConnect = registerLists
	return pgxpool.NewWithConfig(ctx, config)
}

func TestPgxListsNeedTheirTypesInTwoModes(t *testing.T) {
	for mode, needs := range map[string]bool{"cache_statement": false, "exec": true, "simple_protocol": true} {
		source := address(t, postgresVariable) + "&default_query_exec_mode=" + mode
		bare := must(pgxpool.New(t.Context(), source))(t)
		registered := must(openPool(t.Context(), must(pgxpool.ParseConfig(source))(t)))(t)
		for _, pool := range []*pgxpool.Pool{bare, registered} {
			var found bool
			err := pool.QueryRow(t.Context(), "SELECT $1::text = ANY($2)", known, []UserID{UserID(known)}).Scan(&found)
			works := pool == registered || !needs
			assert.Equal(t, []bool{works, works}, []bool{err == nil, found}, "%s: %v", mode, err)
			pool.Close()
		}
	}
}

func openPgx(t *testing.T, source string) connection {
	conn := must(pgx.Connect(t.Context(), source))(t)
	if mode := conn.Config().DefaultQueryExecMode; mode == pgx.QueryExecModeSimpleProtocol || mode == pgx.QueryExecModeExec {
		require.NoError(t, registerLists(t.Context(), conn))
	}
	t.Cleanup(func() { _ = conn.Close(t.Context()) }) // closes the socket even when cancelled
	return connection{
		func(query string, args ...any) error { _, err := conn.Exec(t.Context(), query, args...); return err },
		func(query string, args ...any) (rows, error) { return conn.Query(t.Context(), query, args...) },
	}
}

func binaries(ids []objectid.ID) (out []objectid.Binary) {
	for _, id := range ids {
		out = append(out, objectid.Binary{ID: id})
	}
	return out
}

// checkColumns fills a table with text columns t and maybe, and a binary column b.
func checkColumns(t *testing.T, c connection, create string) (ids []objectid.ID) {
	require.NoError(t, c.exec(create))
	ids = variedIDs(200)
	const insert = "INSERT INTO ids (t, b, maybe) VALUES ($1, $2, $3)"
	for i, id := range ids {
		maybe := []any{
			&id, sql.Null[objectid.ID]{V: id, Valid: true}, valid(id), validUser(id),
			(*objectid.ID)(nil), sql.Null[objectid.ID]{}, objectid.NullID{}, NullUserID{},
		}[i%8]
		require.NoError(t, c.exec(insert, []any{id, UserID(id)}[i%2], objectid.Binary{ID: id}, maybe))
	}

	assert.Equal(t, sorted(ids), column[objectid.ID](t, c, "SELECT t FROM ids ORDER BY t"))
	assert.Equal(t, sorted(ids), column[objectid.ID](t, c, "SELECT b FROM ids ORDER BY b"))
	assert.Equal(t, binaries(sorted(ids)), column[objectid.Binary](t, c, "SELECT b FROM ids ORDER BY b"))
	assert.Equal(t, []string{ids[0].Hex()}, column[string](t, c, "SELECT t FROM ids WHERE b = $1", objectid.Binary{ID: ids[0]}))
	assert.Equal(t, [][]byte{ids[0][:]}, column[[]byte](t, c, "SELECT b FROM ids WHERE t = $1", ids[0]))

	for i, id := range ids[:8] {
		pointer, null := &id, sql.Null[objectid.ID]{V: id, Valid: true}
		if i >= 4 {
			pointer, null = nil, sql.Null[objectid.ID]{}
		}
		const query = "SELECT maybe FROM ids WHERE t = $1"
		assert.Equal(t, []*objectid.ID{pointer}, column[*objectid.ID](t, c, query, id))
		assert.Equal(t, []sql.Null[objectid.ID]{null}, column[sql.Null[objectid.ID]](t, c, query, id))
		assert.Equal(t, []objectid.NullID{{ID: null.V, Valid: null.Valid}}, column[objectid.NullID](t, c, query, id))
		assert.Equal(t, []NullUserID{{ID: UserID(null.V), Valid: null.Valid}}, column[NullUserID](t, c, query, id))
		assert.Equal(t, []UserID{UserID(id)}, column[UserID](t, c, "SELECT t FROM ids WHERE t = $1", UserID(id)))
	}
	assert.ErrorContains(t, scanError(t, c, "SELECT maybe FROM ids WHERE maybe IS NULL LIMIT 1"), "sql.Null[objectid.ID]")
	assert.ErrorIs(t, scanError(t, c, "SELECT 123456789012"), objectid.ErrInvalid)
	return ids
}

// assertPlainIDsMissBinaryColumns pins a trap: the query succeeds, with the wrong rows.
func assertPlainIDsMissBinaryColumns(t *testing.T, c connection, ids []objectid.ID) {
	ids = sorted(ids)
	middle := objectid.Binary{ID: ids[100]}
	assert.Empty(t, column[objectid.ID](t, c, "SELECT b FROM ids WHERE b = $1", middle.ID))

	const from = "SELECT b FROM ids WHERE b >= $1 ORDER BY b"
	for bound, want := range map[objectid.ID][]objectid.ID{objectid.MinAt(middle.Timestamp()): ids[100:], middle.Next(): ids[101:]} {
		assert.NotEqual(t, want, column[objectid.ID](t, c, from, bound))
		assert.Equal(t, want, column[objectid.ID](t, c, from, objectid.Binary{ID: bound}))
	}
}

func TestPostgreSQL(t *testing.T) {
	source := address(t, postgresVariable)
	for name, open := range map[string]func(*testing.T) connection{
		"native":                  func(t *testing.T) connection { return openPgx(t, source) },
		"native, simple protocol": func(t *testing.T) connection { return openPgx(t, source+"&default_query_exec_mode=simple_protocol") },
		"native, exec mode":       func(t *testing.T) connection { return openPgx(t, source+"&default_query_exec_mode=exec") },
		"database/sql":            func(t *testing.T) connection { return openSQL(t, "pgx", source) },
	} {
		t.Run(name, func(t *testing.T) {
			c := open(t)
			ids := checkColumns(t, c, `CREATE TEMPORARY TABLE ids (
				t text COLLATE "C" PRIMARY KEY, b bytea CHECK (octet_length(b) = 12), maybe text)`)

			some := sorted(ids[:5])
			assert.Equal(t, some, column[objectid.ID](t, c, "SELECT t FROM ids WHERE t = ANY($1) ORDER BY t", some))
			assert.Equal(t, some, column[objectid.ID](t, c, "SELECT b FROM ids WHERE b = ANY($1) ORDER BY b", binaries(some)))

			assert.Equal(t, some[:1], column[objectid.ID](t, c, "SELECT t FROM ids WHERE t = ANY($1)", []UserID{UserID(some[0])}))
			assert.ErrorIs(t, scanError(t, c, "SELECT 'Thermometers'"), objectid.ErrInvalid)

			// The traps that docs/sql.md describes.
			assertPlainIDsMissBinaryColumns(t, c, ids)
			assert.Equal(t, []int{24}, column[int](t, c, "SELECT octet_length($1::bytea)", known))
			assert.ErrorContains(t, c.exec("INSERT INTO ids (t, b) VALUES ($1, $2)", known, known), "check constraint")
			assert.NotEqual(t, sorted(ids), column[objectid.ID](t, c, `SELECT t FROM ids ORDER BY t COLLATE "da-x-icu"`))
		})
	}
}

// docs/sql.md gives these rules.
func TestPostgreSQLJSONB(t *testing.T) {
	source, digits := address(t, postgresVariable), objectid.MustParse("123456789012345678901234")
	for name, c := range map[string]connection{"native": openPgx(t, source), "database/sql": openSQL(t, "pgx", source)} {
		t.Run(name, func(t *testing.T) {
			require.NoError(t, c.exec(`CREATE TEMPORARY TABLE docs AS SELECT '{"name": "Thermostat"}'::jsonb AS doc`))
			const storedType = "SELECT jsonb_typeof(doc->'owner') FROM docs"
			for _, id := range []objectid.ID{known, digits} {
				require.NoError(t, c.exec("UPDATE docs SET doc = jsonb_set(doc, '{owner}', to_jsonb($1::text))", id))
				assert.Equal(t, []string{"string"}, column[string](t, c, storedType))
				assert.Equal(t, []objectid.ID{id}, column[objectid.ID](t, c, "SELECT doc->>'owner' FROM docs WHERE doc->>'owner' = $1", id))
			}

			const bare = "UPDATE docs SET doc = jsonb_set(doc, '{owner}', $1)"
			assert.ErrorContains(t, c.exec(bare, known), "invalid input syntax for type json")
			require.NoError(t, c.exec(bare, digits))
			assert.Equal(t, []string{"number"}, column[string](t, c, storedType))

			assert.Equal(t, []objectid.ID{objectid.ID([]byte(`"Thermostat"`))}, column[objectid.ID](t, c, "SELECT doc->'name' FROM docs"))
			assert.ErrorIs(t, scanError(t, c, "SELECT doc->>'name' FROM docs"), objectid.ErrInvalid)
		})
	}
}

func TestSQLite(t *testing.T) {
	c := openSQL(t, "sqlite", ":memory:")
	ids := checkColumns(t, c, "CREATE TABLE ids (t TEXT PRIMARY KEY, b BLOB CHECK (length(b) = 12), maybe TEXT)")
	assertPlainIDsMissBinaryColumns(t, c, ids)
	assert.ErrorIs(t, scanError(t, c, "SELECT 'Thermometers'"), objectid.ErrInvalid)

	// A type that SQLite takes for numeric turns an all-digit ID into a number.
	require.NoError(t, c.exec("CREATE TABLE loose (id STRING)"))
	require.NoError(t, c.exec("INSERT INTO loose VALUES ($1)", objectid.MustParse("123456789012345678901234")))
	assert.ErrorContains(t, scanError(t, c, "SELECT id FROM loose"), "cannot scan a number")
}

func TestMySQL(t *testing.T)   { checkMySQL(t, address(t, mySQLVariable)) }
func TestMariaDB(t *testing.T) { checkMySQL(t, address(t, mariaDBVariable)) }

func checkMySQL(t *testing.T, source string) {
	for name, settings := range map[string]string{"prepared": "", "interpolated": "?interpolateParams=true"} {
		t.Run(name, func(t *testing.T) {
			c := openSQL(t, "mysql", source+settings)
			ids := checkColumns(t, c, `CREATE TEMPORARY TABLE ids (
				t CHAR(24) CHARACTER SET ascii COLLATE ascii_bin PRIMARY KEY, b BINARY(12), maybe CHAR(24))`)

			// The traps that docs/sql.md describes.
			assertPlainIDsMissBinaryColumns(t, c, ids)
			assert.Equal(t, []objectid.ID{objectid.ID([]byte("Thermometers"))}, column[objectid.ID](t, c, "SELECT 'Thermometers'"))

			require.NoError(t, c.exec("CREATE TEMPORARY TABLE traps (exact BINARY(12) CHECK (length(exact) = 12), wide BINARY(16))"))
			assert.ErrorContains(t, c.exec("INSERT INTO traps (exact) VALUES (?)", known), "too long")
			require.NoError(t, c.exec("INSERT IGNORE INTO traps VALUES (?, ?)", known, objectid.Binary{ID: known}))
			assert.Equal(t, []string{known.Hex()[:12]}, column[string](t, c, "SELECT exact FROM traps"))
			assert.ErrorContains(t, scanError(t, c, "SELECT wide FROM traps"), "16 bytes")
			assert.Empty(t, column[string](t, c, "SELECT exact FROM traps WHERE wide = ?", objectid.Binary{ID: known}))
		})
	}
}

// This reads each column type, and its CHECK, from docs/sql.md.
func TestTheDocumentedKeyColumnsRefuseTheZeroID(t *testing.T) {
	page := string(must(os.ReadFile("../docs/sql.md"))(t))
	textCheck := regexp.MustCompile("`(CHECK \\(id <> '0+'\\))`").FindStringSubmatch(page)
	require.NotEmpty(t, textCheck)

	for name, c := range map[string]connection{
		"PostgreSQL": openSQL(t, "pgx", address(t, postgresVariable)),
		"MySQL":      openSQL(t, "mysql", address(t, mySQLVariable)),
		"MariaDB":    openSQL(t, "mysql", address(t, mariaDBVariable)),
		"SQLite":     openSQL(t, "sqlite", ":memory:"),
	} {
		columns := regexp.MustCompile(`(?m)^\| [\w, ]*`+name+"[\\w, ]* \\| `(.*?)`").FindAllStringSubmatch(page, -1)
		require.Len(t, columns, 2, "%s has a text column and a binary one", name)
		for definition, values := range map[string][2]any{
			columns[0][1] + " " + textCheck[1]: {known, UserID{}},
			columns[1][1]:                      {objectid.Binary{ID: known}, objectid.Binary{}},
		} {
			require.NoError(t, c.exec("CREATE TEMPORARY TABLE checked (id "+definition+", PRIMARY KEY (id))"), name)
			assert.NoError(t, c.exec("INSERT INTO checked VALUES ($1)", values[0]), name)
			assert.Regexp(t, "(?i)constraint", c.exec("INSERT INTO checked VALUES ($1)", values[1]), name)
			assert.Equal(t, []int{1}, column[int](t, c, "SELECT count(*) FROM checked"), name)
			require.NoError(t, c.exec("DROP TABLE checked"))
		}
	}
}
