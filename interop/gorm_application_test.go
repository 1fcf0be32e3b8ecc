package interop

import (
	"cmp"
	"database/sql"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/objectid/objectid"
)

// These tests compare the plugin with the hook in applications that have hooks,
// callbacks and relations of their own, or that use a statement twice.

func TestGORMHooksOfASkippedRowChangeNoOther(t *testing.T) {
	markSeen := func(o *Order, tx *gorm.DB) error {
		return tx.Model(o).Where("state = ?", "new").Update("state", "seen").Error
	}
	onEachDatabase(t, orderModels, func(t *testing.T, _, bare *gorm.DB) {
		for _, names := range [][]string{{"old"}, {"a", "old"}} {
			got := requireSameAsHook(t, bare, func(r *trial) {
				r.ok(r.Create(named("old", "other")))
				audit := func(db *gorm.DB) {
					r.ok(db.Session(&gorm.Session{NewDB: true}).Model(db.Statement.Dest).Where("state = ?", "new").Update("state", "audited"))
				}
				require.NoError(t, r.Callback().Create().After("gorm:create").Register("audit", audit))
				batch := named(names...)
				for i := range batch {
					batch[i].afterCreate = markSeen
				}
				r.ok(r.Clauses(skipIt).Create(batch))
			})
			assert.Contains(t, got, "name:other state:new")
		}
	})
}

// A Visit refers to its customer by name, and so does not need the key.
type Visit struct {
	ID           objectid.ID `gorm:"size:24"`
	CustomerName string      `gorm:"size:20"`
	Customer     Customer    `gorm:"foreignKey:CustomerName;references:Name"`
}

func (v *Visit) BeforeCreate(tx *gorm.DB) error { return hookKey(tx, &v.ID) }

func (v *Visit) AfterSave(tx *gorm.DB) error {
	return tx.Model(&v.Customer).Where("name = ?", "other").Update("name", "changed").Error
}

func TestGORMHooksOfASkippedRowsOwnerChangeNoOther(t *testing.T) {
	onEachDatabase(t, []any{&Customer{}, &Visit{}}, func(t *testing.T, _, bare *gorm.DB) {
		got := requireSameAsHook(t, bare, func(r *trial) {
			r.ok(r.Create([]Customer{{Name: "old"}, {Name: "other"}}))
			visit := Visit{Customer: Customer{Name: "old"}}
			r.ok(r.Create(&visit))
			visit.Customer = Customer{Name: "old"}
			r.ok(r.Updates(&visit))
			r.note(visit)
		})
		assert.NotContains(t, got, "name:changed")
	})
}

type (
	Author struct {
		ID   objectid.ID `gorm:"size:24"`
		Name string
	}
	// These tag the relation the other way round, with each kind of key.
	Post struct {
		ID       int
		AuthorID objectid.ID `gorm:"size:24"`
		Author   Author      `gorm:"foreignKey:ID;references:AuthorID"`
	}
	Credit struct {
		PostID   int         `gorm:"primaryKey;autoIncrement:false"`
		AuthorID objectid.ID `gorm:"primaryKey;size:24"`
		Author   Author      `gorm:"foreignKey:ID;references:AuthorID"`
	}
	Biography struct {
		AuthorID objectid.ID `gorm:"primaryKey;size:24"`
		Author   Author      `gorm:"foreignKey:ID;references:AuthorID"`
	}
)

func (a *Author) BeforeCreate(tx *gorm.DB) error { return hookKey(tx, &a.ID) }

func TestGORMFillsTheKeyOfAReversedRelation(t *testing.T) {
	onEachDatabase(t, []any{&Author{}}, func(t *testing.T, _, bare *gorm.DB) {
		for _, model := range []any{&Post{}, &Credit{}, &Biography{}} {
			got := requireSameAsHook(t, bare, func(r *trial) {
				require.NoError(t, (&gorm.Statement{DB: r.DB}).Parse(model))
				r.ok(r.Save(&Author{Name: "ada"}))
				r.ok(r.Save(&Author{Name: "bob"}))
			})
			assert.Contains(t, got, "stored authors map[id:#1 name:ada]\nstored authors map[id:#2 name:bob]")
		}
	})
}

type Ticket struct {
	TenantID objectid.ID `gorm:"primaryKey;size:24"`
	ID       objectid.ID `gorm:"primaryKey;size:24"`
}

func (k *Ticket) BeforeCreate(tx *gorm.DB) error { return hookKey(tx, &k.ID) }

func TestGORMCallbacksSeeTheSameKeys(t *testing.T) {
	onEachDatabase(t, []any{&Ticket{}}, func(t *testing.T, _, bare *gorm.DB) {
		for _, before := range []string{"gorm:before_create", "gorm:save_before_associations", "gorm:create"} {
			requireSameAsHook(t, bare, func(r *trial) {
				require.NoError(t, r.Callback().Create().Before(before).Register("tenant", func(db *gorm.DB) {
					ticket := db.Statement.Dest.(*Ticket)
					r.note(ticket)
					ticket.TenantID = cmp.Or(ticket.TenantID, known)
				}))
				var ticket Ticket
				r.ok(r.Create(&ticket))
				assert.Equal(t, known, ticket.TenantID)
			})
		}
	})
}

func TestGORMNeedsNoAssociationCallbacks(t *testing.T) {
	onEachDatabase(t, orderModels, func(t *testing.T, _, bare *gorm.DB) {
		requireSameAsHook(t, bare, func(r *trial) {
			for _, name := range []string{"gorm:save_before_associations", "gorm:save_after_associations"} {
				require.NoError(t, r.Callback().Create().Remove(name))
				require.NoError(t, r.Callback().Update().Remove(name))
			}
			order := family("a")
			r.ok(r.Clauses(skipIt).Create(order))
			r.ok(r.Updates(order))
			r.note(order)
			assert.NotZero(t, order.ID)
		})
	})
}

func TestGORMStatementsCanBeUsedAgain(t *testing.T) {
	onEachDatabase(t, orderModels, func(t *testing.T, _, bare *gorm.DB) {
		for _, first := range []clause.Expression{updateIt, skipIt} {
			requireSameAsHook(t, bare, func(r *trial) {
				statement := r.Clauses(first)
				r.ok(statement.Create(&Order{Name: "a"}))
				r.note(len(statement.Statement.Clauses))

				own := []Order{{ID: known, Name: "a"}, {ID: known.Next(), Name: "b", Lines: []Line{{Name: "l"}}}}
				r.ok(statement.Model(own).Clauses(skipIt).Create(own))
				r.note(own)
			})
		}
	})
}

type (
	Club struct {
		ID        objectid.ID  `gorm:"size:24"`
		CaptainID *objectid.ID `gorm:"size:24"`
		Captain   *Player      `gorm:"belongsTo;foreignKey:CaptainID"`
		Players   []Player
	}
	Player struct {
		ID     objectid.ID `gorm:"size:24"`
		Name   string      `gorm:"size:20;uniqueIndex"`
		ClubID objectid.ID `gorm:"size:24"`
	}
)

func (c *Club) BeforeCreate(tx *gorm.DB) error   { return hookKey(tx, &c.ID) }
func (p *Player) BeforeCreate(tx *gorm.DB) error { return hookKey(tx, &p.ID) }

// Only MySQL merges such a row on a column other than its key.
func TestGORMAMergedChildFailsNoOwner(t *testing.T) {
	onDatabase(t, "MySQL", []any{&Player{}, &Club{}}, func(t *testing.T, _, bare *gorm.DB) {
		requireSameAsHook(t, bare, func(r *trial) {
			r.ok(r.Create(&Player{Name: "old"}))
			r.ok(r.Create(&Club{Captain: &Player{Name: "new"}, Players: []Player{{Name: "old"}}}))
		})
	})
}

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
