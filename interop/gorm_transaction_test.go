package interop

import (
	"database/sql"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"
)

// These tests compare the plugin with the hook in transactions and under privileges.

func family(name string) *Order {
	return &Order{Name: name, Customer: &Customer{Name: name}, Lines: []Line{{Name: name}}, Watchers: []Customer{{Name: name + "w"}}}
}

func named(names ...string) (orders []Order) {
	for _, name := range names {
		orders = append(orders, Order{Name: name, State: "new"})
	}
	return orders
}

// In each of these, GORM's own save of the associated rows skips one of them.
var partlySkipped = map[string]func(name string) []Order{
	"a shared new parent": func(name string) []Order {
		shared := &Customer{Name: name}
		return []Order{{Name: name + "1", Customer: shared}, {Name: name + "2", Customer: shared}}
	},
	"an old and a new tag": func(name string) []Order {
		return []Order{{Name: name, Watchers: []Customer{oldCustomer, {Name: name}}}}
	},
}

func TestGORMOrdinaryCreatesSkipAssociatedRows(t *testing.T) {
	onEachDatabase(t, orderModels, func(t *testing.T, _, bare *gorm.DB) {
		for name, orders := range partlySkipped {
			requireSameAsHook(t, bare, func(r *trial) {
				r.ok(r.other.Create([]Customer{oldCustomer}))
				tx := r.Begin()
				defer tx.Rollback()
				r.ok(tx.Create(orders("a")))
				assert.Empty(t, all[Order](t, r.other), "a second connection")
				r.ok(tx.Commit())
			})
			assert.Zero(t, orphans(t, bare), name)
		}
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
				r.ok(tx.Create(partlySkipped["a shared new parent"](fmt.Sprint("n", i))))
			}
			r.ok(one.Commit())
			r.ok(two.Commit())
		})
	})
}

func TestGORMNeedsOnlyINSERT(t *testing.T) {
	onDatabase(t, "PostgreSQL", orderModels, func(t *testing.T, _, bare *gorm.DB) {
		require.NoError(t, bare.Exec("CREATE ROLE writer; GRANT INSERT ON orders, customers, order_watchers TO writer").Error)
		defer func() { assert.NoError(t, bare.Exec("DROP OWNED BY writer; DROP ROLE writer").Error) }()
		for _, orders := range partlySkipped {
			requireSameAsHook(t, bare, func(r *trial) {
				r.ok(r.other.Create([]Customer{oldCustomer}))
				tx, batch := r.Begin(), orders("a")
				defer tx.Rollback()
				r.ok(tx.Exec("SET LOCAL ROLE writer"))
				r.ok(tx.Create(batch))
				r.ok(tx.Clauses(skipIt).Create(named("b", batch[0].Name)))
				r.ok(tx.Commit())
				r.note(batch)
			})
		}
	})
}
