package interop

import (
	"context"
	"database/sql"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/objectid/objectid/adapters/gormplugin"
)

// These tests compare the plugin with the hook in snapshots, locks and privileges.

func family(name string) *Order {
	return &Order{Name: name, Customer: &Customer{Name: name}, Lines: []Line{{Name: name}}, Watchers: []Customer{{Name: name + "w"}}}
}

func named(names ...string) (orders []Order) {
	for _, name := range names {
		orders = append(orders, Order{Name: name, State: "new"})
	}
	return orders
}

// writes are creates in a table that has the order "old". Some of them look keys up.
var writes = map[string]func(tx *gorm.DB) *gorm.DB{
	"a family":         func(tx *gorm.DB) *gorm.DB { return tx.Create(family("a")) },
	"no row skipped":   func(tx *gorm.DB) *gorm.DB { return tx.Clauses(skipIt).Create(named("a", "b")) },
	"all rows skipped": func(tx *gorm.DB) *gorm.DB { return tx.Clauses(skipIt).Create(named("old")) },
	"one row merged":   func(tx *gorm.DB) *gorm.DB { return tx.Clauses(updateIt).Create(named("old")) },
	"no row merged":    func(tx *gorm.DB) *gorm.DB { return tx.Clauses(updateIt).Create(named("a", "b", "c", "d")) },
	"one row of three": func(tx *gorm.DB) *gorm.DB { return tx.Clauses(skipIt).Create(named("a", "old", "b")) },
}

// eachWrite compares each of the writes in an open transaction, followed by then. The
// count of a merged row differs on MariaDB, so it is not noted.
func eachWrite(t *testing.T, then func(r *trial, tx *gorm.DB, write string)) {
	onEachDatabase(t, orderModels, func(t *testing.T, _, bare *gorm.DB) {
		for name, write := range writes {
			t.Run(name, func(t *testing.T) {
				requireSameAsHook(t, bare, func(r *trial) {
					if r.Name() == "mysql" { // deleted rows linger, and an INSERT locks the gaps around them
						for _, table := range must(r.other.Migrator().GetTables())(t) {
							require.NoError(t, r.other.Exec("TRUNCATE ?", clause.Table{Name: table}).Error)
						}
					}
					r.ok(r.other.Create(&Order{Name: "old"}))
					tx := r.Begin()
					defer tx.Rollback()
					require.NoError(t, write(tx).Error)
					then(r, tx, name)
					r.ok(tx.Commit())
				}, returnsKey, looksUp)
			})
		}
	})
}

// A program that locks a row and then sums others must see all that was committed
// before it got the lock.
func TestGORMStartsNoSnapshot(t *testing.T) {
	eachWrite(t, func(r *trial, tx *gorm.DB, _ string) {
		var invoices, orders int64
		if r.Name() == "sqlite" { // which has one writer, so the second connection can only read
			r.ok(r.other.Model(&Order{}).Count(&orders))
			assert.EqualValues(r.t, 1, orders)
			return
		}
		r.ok(r.other.Create(&Invoice{OrderID: known}))
		r.ok(tx.Clauses(clause.Locking{Strength: "UPDATE"}).Take(&Order{}, "name = ?", "old"))
		r.ok(tx.Model(&Invoice{}).Count(&invoices))
		assert.EqualValues(r.t, 1, invoices)
	})
}

func TestGORMBlocksNoOtherInsert(t *testing.T) {
	eachWrite(t, func(r *trial, _ *gorm.DB, write string) {
		// On MariaDB, the lookup locks the gap where a lost key would be, as the plugin's README
		// says. MySQL blocks other inserts after any conflict, with the hook too.
		looksUp, conflicts := write == "one row of three", write == "all rows skipped" || write == "one row merged"
		if r.Name() == "sqlite" || r.Name() == "mysql" && looksUp || isMySQL(r.DB) && conflicts {
			return
		}
		ctx, cancel := context.WithTimeout(r.t.Context(), 10*time.Second)
		defer cancel()
		r.ok(r.other.WithContext(ctx).Create(family("z")))
		r.note(r.other.Find(&[]Order{}).RowsAffected)
	})
}

func TestGORMSerializableTransactionsInsertSideBySide(t *testing.T) {
	onDatabase(t, "PostgreSQL", orderModels, func(t *testing.T, _, bare *gorm.DB) {
		requireSameAsHook(t, bare, func(r *trial) {
			serializable := &sql.TxOptions{Isolation: sql.LevelSerializable}
			one, two := r.Begin(serializable), r.Begin(serializable)
			defer one.Rollback()
			defer two.Rollback()
			for i, tx := range []*gorm.DB{one, two, one, two} {
				r.ok(tx.Clauses(skipIt).Create(family(fmt.Sprint("n", i))))
			}
			r.ok(one.Commit())
			r.ok(two.Commit())
		})
	})
}

// asWriter runs test on PostgreSQL with a role, which setUp gives its privileges.
func asWriter(t *testing.T, setUp string, test func(t *testing.T, bare *gorm.DB, begin func(*trial) *gorm.DB)) {
	onDatabase(t, "PostgreSQL", orderModels, func(t *testing.T, _, bare *gorm.DB) {
		require.NoError(t, bare.Exec("CREATE ROLE writer; "+setUp).Error)
		defer func() { assert.NoError(t, bare.Exec("DROP OWNED BY writer; DROP ROLE writer").Error) }()
		test(t, bare, func(r *trial) *gorm.DB {
			r.ok(r.other.Create(&Order{Name: "old"}))
			tx := r.Begin()
			r.ok(tx.Exec("SET LOCAL ROLE writer"))
			return tx
		})
	})
}

func TestGORMNeedsOnlyINSERT(t *testing.T) {
	const setUp = "GRANT INSERT ON orders, customers, order_watchers TO writer"
	asWriter(t, setUp, func(t *testing.T, bare *gorm.DB, begin func(*trial) *gorm.DB) {
		requireSameAsHook(t, bare, func(r *trial) {
			tx, order, batch := begin(r), family("a"), named("b", "c")
			defer tx.Rollback()
			r.ok(tx.Omit("Lines").Clauses(skipIt).Create(order))
			r.ok(tx.Clauses(skipIt).Create(batch))
			r.ok(tx.Clauses(skipIt).Create(named("old", "a")))
			r.ok(tx.Commit())
			r.note(order, batch)
		})

		transcript(t, bare, []gorm.Plugin{gormplugin.Plugin{}}, func(r *trial) {
			tx := begin(r)
			defer tx.Rollback()
			assert.ErrorContains(t, tx.Clauses(skipIt).Create(named("a", "old")).Error, "needs a SELECT")
		})
	})
}

func TestGORMKeepsTheKeysOfHiddenRows(t *testing.T) {
	const setUp = `GRANT ALL ON orders, customers, order_watchers TO writer;
		ALTER TABLE orders ENABLE ROW LEVEL SECURITY; CREATE POLICY drop_box ON orders FOR INSERT WITH CHECK (true);
		ALTER TABLE customers ENABLE ROW LEVEL SECURITY; CREATE POLICY drop_box ON customers FOR INSERT WITH CHECK (true)`
	asWriter(t, setUp, func(t *testing.T, bare *gorm.DB, begin func(*trial) *gorm.DB) {
		create := func(orders ...Order) func(*trial) {
			return func(r *trial) {
				tx, order, batch := begin(r), family("a"), append([]Order{}, orders...)
				defer tx.Rollback()
				r.ok(tx.Omit("Lines").Clauses(skipIt).Create(order))
				r.ok(tx.Clauses(skipIt).Create(batch))
				r.ok(tx.Commit())
				r.note(order, batch)
			}
		}
		requireSameAsHook(t, bare, create(named("b", "c")...))
		requireSameAsHook(t, bare, create(named("b", "old")...), looksUp)
	})
}
