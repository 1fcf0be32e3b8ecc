package gormplugin_test

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"gorm.io/gorm"
	"gorm.io/gorm/callbacks"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/logger"
	"gorm.io/gorm/utils/tests"

	"github.com/objectid/objectid/adapters/gormplugin"
)

// A server is a database that gives scripted answers, and notes what it was asked.
type server struct {
	driver.Conn // the methods that are never called
	answers     []answer
	asked       []string
}

// An answer is a count, rows or an error.
type (
	answer any
	rows   [][]driver.Value
)

func (s *server) Connect(context.Context) (driver.Conn, error) { return s, nil }
func (s *server) Driver() driver.Driver                        { return nil }
func (s *server) Close() error                                 { return nil }

func (s *server) next(query string) (a answer, err error) {
	s.asked = append(s.asked, query)
	if len(s.answers) == 0 {
		return nil, io.ErrUnexpectedEOF
	}
	a, s.answers = s.answers[0], s.answers[1:]
	err, _ = a.(error)
	return a, err
}

func (s *server) ExecContext(_ context.Context, query string, _ []driver.NamedValue) (driver.Result, error) {
	a, err := s.next(query)
	if err != nil {
		return nil, err
	}
	return count(a.(int)), nil
}

type count int64

func (n count) RowsAffected() (int64, error) { return int64(n), nil }
func (count) LastInsertId() (int64, error)   { return 0, nil }

func (s *server) QueryContext(_ context.Context, query string, _ []driver.NamedValue) (driver.Rows, error) {
	a, err := s.next(query)
	if err != nil {
		return nil, err
	}
	_, returning, _ := strings.Cut(query, "RETURNING ")
	return &cursor{strings.Split(strings.ReplaceAll(returning, "`", ""), ","), a.(rows)}, nil
}

type cursor struct {
	columns []string
	rows    rows
}

func (c *cursor) Columns() []string { return c.columns }
func (c *cursor) Close() error      { return nil }

func (c *cursor) Next(into []driver.Value) error {
	if len(c.rows) == 0 {
		return io.EOF
	}
	copy(into, c.rows[0])
	c.rows = c.rows[1:]
	return nil
}

// A dialect has the traits of a real dialector that matter to the plugin.
type dialect struct {
	tests.DummyDialector
	name      string
	returning bool
}

var (
	postgres = dialect{name: "postgres", returning: true}
	mariaDB  = dialect{name: "mysql", returning: true}
	mySQL    = dialect{name: "mysql"}
)

func (d dialect) Name() string { return d.name }

func (d dialect) Initialize(db *gorm.DB) error {
	config := &callbacks.Config{CreateClauses: []string{"INSERT", "VALUES", "ON CONFLICT"}}
	if d.returning {
		config.CreateClauses = append(config.CreateClauses, "RETURNING")
	}
	callbacks.RegisterDefaultCallbacks(db, config)
	if d.name == "mysql" {
		db.ClauseBuilders["ON CONFLICT"] = skipAsAnUpdate
	}
	return nil
}

// skipAsAnUpdate changes DoNothing to id = id in the statement, as MySQL's dialector does.
func skipAsAnUpdate(c clause.Clause, builder clause.Builder) {
	if c.Expression.(clause.OnConflict).DoNothing {
		id := clause.Column{Name: "id"}
		builder.(*gorm.Statement).AddClause(clause.OnConflict{DoUpdates: clause.Set{{Column: id, Value: id}}})
	}
	c.Build(builder)
}

// connect returns a connection whose server must be asked for every one of its answers.
func connect(t *testing.T, d dialect, answers ...answer) *gorm.DB {
	s := &server{answers: answers}
	pool := sql.OpenDB(s)
	db, err := gorm.Open(d, &gorm.Config{ConnPool: pool, SkipDefaultTransaction: true, Logger: logger.Discard})
	require.NoError(t, err)
	require.NoError(t, db.Use(gormplugin.Plugin{}))
	t.Cleanup(func() {
		require.NoError(t, pool.Close())
		require.Len(t, s.asked, len(answers), "%q", s.asked)
	})
	return db
}
