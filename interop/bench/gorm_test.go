package bench

import (
	"math/rand/v2"
	"testing"
	"time"

	"gorm.io/driver/sqlite"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"
	_ "modernc.org/sqlite"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/adapters/gormplugin"
)

type account struct {
	ID   objectid.ID
	Name string
}

// openAccounts returns an in-memory database with one row.
func openAccounts(b *testing.B, first objectid.ID, plugins ...gorm.Plugin) *gorm.DB {
	db, err := gorm.Open(sqlite.New(sqlite.Config{DriverName: "sqlite", DSN: ":memory:"}), &gorm.Config{Logger: logger.Discard})
	check(b, err)
	pool, err := db.DB()
	check(b, err)
	pool.SetMaxOpenConns(1) // each connection would have a database of its own
	b.Cleanup(func() { check(b, pool.Close()) })
	for _, plugin := range plugins {
		check(b, db.Use(plugin))
	}
	check(b, db.AutoMigrate(&account{}))
	check(b, db.Create(&account{ID: first}).Error)
	return db
}

// Without the plugin, the caller makes the key.
func BenchmarkGORMCreate(b *testing.B) {
	ours, bare := openAccounts(b, objectid.New(), gormplugin.Plugin{}), openAccounts(b, objectid.New())
	timeInTurns(b, "bare",
		func() error { return ours.Create(&account{Name: "ada"}).Error },
		func() error { return bare.Create(&account{ID: objectid.New(), Name: "ada"}).Error })
}

func BenchmarkGORMFirst(b *testing.B) {
	id := objectid.New()
	ours, bare := openAccounts(b, id, gormplugin.Plugin{}), openAccounts(b, id)
	timeInTurns(b, "bare",
		func() error { return ours.First(&account{}, id).Error },
		func() error { return bare.First(&account{}, id).Error })
}

// timeInTurns reports the mean times of calls in a random order, since the difference
// is smaller than the machine's drift.
func timeInTurns(b *testing.B, peer string, ours, theirs func() error) {
	const calls = 10_000
	var totals [2]time.Duration
	for _, turn := range rand.Perm(2 * calls) {
		call, start := []func() error{ours, theirs}[turn%2], time.Now()
		check(b, call())
		totals[turn%2] += time.Since(start)
	}
	for i, lib := range []string{"ours", peer} {
		report(b, lib, map[string]float64{"ns/op": float64(totals[i] / calls)})
	}
}

// An order belongs to a customer, and has many lines. The hooked models set their own keys.
type (
	order struct {
		ID, CustomerID objectid.ID
		Customer       *customer
		Lines          []line
	}
	customer struct{ ID objectid.ID }
	line     struct{ ID, OrderID objectid.ID }

	hookedOrder struct {
		ID, CustomerID objectid.ID
		Customer       *hookedCustomer
		Lines          []hookedLine `gorm:"foreignKey:OrderID"`
	}
	hookedCustomer customer
	hookedLine     line
)

func (o *hookedOrder) BeforeCreate(*gorm.DB) error    { o.ID = objectid.New(); return nil }
func (c *hookedCustomer) BeforeCreate(*gorm.DB) error { c.ID = objectid.New(); return nil }
func (l *hookedLine) BeforeCreate(*gorm.DB) error     { l.ID = objectid.New(); return nil }

func BenchmarkGORMAssociations(b *testing.B) {
	ours, hooked := openAccounts(b, objectid.New(), gormplugin.Plugin{}), openAccounts(b, objectid.New())
	check(b, ours.AutoMigrate(&order{}, &line{}))
	check(b, hooked.AutoMigrate(&hookedOrder{}, &hookedLine{}))
	timeInTurns(b, "hook",
		func() error { return ours.Create(&order{Customer: &customer{}, Lines: make([]line, 3)}).Error },
		func() error {
			return hooked.Create(&hookedOrder{Customer: &hookedCustomer{}, Lines: make([]hookedLine, 3)}).Error
		})
}
