package interop

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/logger"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/adapters/gormplugin"
)

// The plugin's oracle is a BeforeCreate hook that sets the key. This file runs a program
// both ways, and writes down all that the program and the server can see.

// clauseFor is the key, in a context, of a conflict clause that a table's hook adds.
type clauseFor string

// hookKey is that hook. It leaves the key to the plugin when that is there.
func hookKey[K ~[12]byte](tx *gorm.DB, key *K) error {
	if conflict, ok := tx.Statement.Context.Value(clauseFor(tx.Statement.Table)).(clause.OnConflict); ok {
		tx.Statement.AddClause(conflict)
	}
	if tx.Plugins[gormplugin.Plugin{}.Name()] == nil && *key == (K{}) {
		*key = K(objectid.New())
	}
	return nil
}

type (
	// An Order has each kind of relation, and its models have each type of key.
	Order struct {
		ID         objectid.ID `gorm:"size:24"`
		Name       string      `gorm:"size:20;uniqueIndex"`
		State      string
		CustomerID *objectid.Binary `gorm:"size:12"`
		Customer   *Customer
		Lines      []Line
		Invoice    *Invoice
		Watchers   []Customer `gorm:"many2many:order_watchers"`
		Badges     []Badge    `gorm:"many2many:order_badges"`

		afterCreate func(*Order, *gorm.DB) error
	}
	Customer struct {
		ID   objectid.Binary `gorm:"size:12"`
		Name string          `gorm:"size:20;uniqueIndex"`
	}
	Line struct {
		ID      UserID      `gorm:"size:24"`
		Name    string      `gorm:"size:20;uniqueIndex"`
		OrderID objectid.ID `gorm:"size:24"`
		Count   int         `gorm:"default:(6+1)"`
		Remarks []Remark
	}
	Remark struct {
		ID     objectid.ID `gorm:"size:24"`
		LineID UserID      `gorm:"size:24"`
	}
	// GORM reads a default back with RETURNING, and then counts rows in another way.
	Badge struct {
		ID   objectid.ID `gorm:"size:24"`
		Name string      `gorm:"size:20;uniqueIndex"`
		Rank int         `gorm:"default:(6+1)"`
	}
	Invoice struct {
		OrderID objectid.ID `gorm:"primaryKey;size:24"`
		Name    string
	}
)

var orderModels = []any{&Customer{}, &Order{}, &Line{}, &Remark{}, &Badge{}, &Invoice{}}

func (Line) TableName() string { return "order_lines" } // MySQL reserves the word lines

func (o *Order) BeforeCreate(tx *gorm.DB) error    { return hookKey(tx, &o.ID) }
func (c *Customer) BeforeCreate(tx *gorm.DB) error { return hookKey(tx, &c.ID.ID) }
func (l *Line) BeforeCreate(tx *gorm.DB) error     { return hookKey(tx, &l.ID) }
func (r *Remark) BeforeCreate(tx *gorm.DB) error   { return hookKey(tx, &r.ID) }
func (b *Badge) BeforeCreate(tx *gorm.DB) error    { return hookKey(tx, &b.ID) }

func (o *Order) AfterCreate(tx *gorm.DB) error {
	if o.afterCreate == nil {
		return nil
	}
	return o.afterCreate(o, tx)
}

// A trial is one run of a program. Its connection notes each statement that it sends.
type trial struct {
	*gorm.DB
	t     *testing.T
	other *gorm.DB // a second connection, with the hook
	lines []string
}

// note writes down values that the program can see.
func (r *trial) note(values ...any) {
	r.lines = append(r.lines, "saw "+string(must(json.Marshal(values))(r.t)))
}

// ok notes the count of a call that must succeed.
func (r *trial) ok(done *gorm.DB) {
	r.t.Helper()
	require.NoError(r.t, done.Error)
	r.note(done.RowsAffected)
}

func (r *trial) noteStatement(query string, args []any) {
	for _, arg := range args {
		query += " | " + plainValue(must(driver.DefaultParameterConverter.ConvertValue(arg))(r.t))
	}
	r.lines = append(r.lines, query)
}

func plainValue(value any) string {
	if b, ok := value.([]byte); ok && len(b) == len(known) {
		return objectid.ID(b).Hex()
	} else if ok {
		return string(b)
	}
	return fmt.Sprint(value)
}

var (
	anyID     = regexp.MustCompile(`[0-9a-f]{24}`)
	savePoint = regexp.MustCompile(`SAVEPOINT \w+`)
)

// transcript empties the tables, runs program, and adds the stored rows to its notes.
// IDs differ between runs, so each is replaced by its place among them.
func transcript(t *testing.T, other *gorm.DB, plugins []gorm.Plugin, program func(*trial)) []string {
	tables := slices.DeleteFunc(must(other.Migrator().GetTables())(t), func(s string) bool { return s == "sqlite_sequence" })
	slices.Sort(tables)
	for _, table := range tables {
		require.NoError(t, other.Exec("DELETE FROM ?", clause.Table{Name: table}).Error)
	}

	// Each run has its own callbacks, and has parsed no model.
	r := &trial{DB: must(gorm.Open(other.Dialector, &gorm.Config{Logger: logger.Discard}))(t), t: t, other: other}
	require.NoError(t, must(r.DB.DB())(t).Close())
	r.ConnPool = notingPool{noter{other.ConnPool, r}}
	r.Statement.ConnPool = r.ConnPool
	for _, plugin := range plugins {
		require.NoError(t, r.Use(plugin))
	}
	program(r)

	places := map[string]string{objectid.ID{}.Hex(): "zero"}
	plain := func(line string) string {
		return anyID.ReplaceAllStringFunc(savePoint.ReplaceAllString(line, "SAVEPOINT"), func(id string) string {
			if places[id] == "" {
				places[id] = "#" + strconv.Itoa(len(places))
			}
			return places[id]
		})
	}
	for i, line := range r.lines {
		r.lines[i] = plain(line)
	}
	var stored []string
	for _, table := range tables {
		var rows []map[string]any
		require.NoError(t, other.Table(table).Find(&rows).Error)
		for _, row := range rows {
			for column, value := range row {
				row[column] = plainValue(value)
			}
			stored = append(stored, plain(fmt.Sprint("stored ", table, " ", row)))
		}
	}
	slices.Sort(stored)
	return append(r.lines, stored...)
}

// requireSameAsHook runs program both ways, and returns the transcript that they share.
func requireSameAsHook(t *testing.T, bare *gorm.DB, program func(*trial)) string {
	t.Helper()
	want := transcript(t, bare, nil, program)
	require.Equal(t, want, transcript(t, bare, []gorm.Plugin{gormplugin.Plugin{}}, program))
	return strings.Join(want, "\n")
}

// orphans counts the stored references that name no row.
func orphans(t *testing.T, db *gorm.DB) int {
	return countRows(t, db,
		"orders WHERE customer_id NOT IN (SELECT id FROM customers) AND customer_id IS NOT NULL",
		"invoices WHERE order_id NOT IN (SELECT id FROM orders)",
		"order_lines WHERE order_id NOT IN (SELECT id FROM orders)",
		"remarks WHERE line_id NOT IN (SELECT id FROM order_lines)",
		"order_watchers WHERE order_id NOT IN (SELECT id FROM orders) OR customer_id NOT IN (SELECT id FROM customers)",
		"order_badges WHERE order_id NOT IN (SELECT id FROM orders) OR badge_id NOT IN (SELECT id FROM badges)",
	)
}

// countRows adds up the rows of each table, which may have a WHERE clause.
func countRows(t *testing.T, db *gorm.DB, tables ...string) (total int) {
	for _, rows := range tables {
		var count int
		require.NoError(t, db.Raw("SELECT count(*) FROM "+rows).Scan(&count).Error)
		total += count
	}
	return total
}

// A noter is a connection or a transaction that notes its statements.
type noter struct {
	gorm.ConnPool
	trial *trial
}

func (n noter) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	n.trial.noteStatement(query, args)
	return n.ConnPool.ExecContext(ctx, query, args...)
}

func (n noter) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	n.trial.noteStatement(query, args)
	return n.ConnPool.QueryContext(ctx, query, args...)
}

func (n noter) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	n.trial.noteStatement(query, args)
	return n.ConnPool.QueryRowContext(ctx, query, args...)
}

type (
	notingPool struct{ noter }
	notingTx   struct{ noter }
)

func (p notingPool) BeginTx(ctx context.Context, options *sql.TxOptions) (gorm.ConnPool, error) {
	p.trial.noteStatement("BEGIN", nil)
	tx, err := p.ConnPool.(*sql.DB).BeginTx(ctx, options)
	return &notingTx{noter{tx, p.trial}}, err
}

func (tx *notingTx) Commit() error {
	tx.trial.noteStatement("COMMIT", nil)
	return tx.ConnPool.(*sql.Tx).Commit()
}

func (tx *notingTx) Rollback() error {
	tx.trial.noteStatement("ROLLBACK", nil)
	return tx.ConnPool.(*sql.Tx).Rollback()
}
