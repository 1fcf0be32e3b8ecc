package interop

import (
	"cmp"
	"os"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/objectid/objectid"
)

// The hook of docs/sql.md, and its typed form. The tests here show each limit, and its cure.

type Invite struct {
	ID    objectid.ID `gorm:"size:24;not null"`
	Email string      `gorm:"check:id <> '000000000000000000000000'"`
}

func (i *Invite) BeforeCreate(*gorm.DB) error {
	i.ID = cmp.Or(i.ID, objectid.New())
	return nil
}

type Label struct {
	ID   objectid.Of[Label] `gorm:"size:24;not null"`
	Name string             `gorm:"check:id <> '000000000000000000000000'"`
}

func (l *Label) BeforeCreate(*gorm.DB) error {
	l.ID = cmp.Or(l.ID, objectid.NewOf[Label]())
	return nil
}

func TestGORMTheHookSetsAnUnsetKey(t *testing.T) {
	onEachDatabase(t, []any{&Invite{}, &Label{}}, func(t *testing.T, _, bare *gorm.DB) {
		invites, labels := []Invite{{ID: known}, {}, {}}, []Label{{ID: objectid.Of[Label](known)}, {}, {}}
		require.NoError(t, bare.Create(invites).Error)
		require.NoError(t, bare.Create(labels).Error)
		assert.ElementsMatch(t, invites, all[Invite](t, bare))
		assert.ElementsMatch(t, labels, all[Label](t, bare))
		assert.Equal(t, []objectid.ID{known, known}, []objectid.ID{invites[0].ID, labels[0].ID.ID()})
	})
}

type (
	Board struct {
		ID     objectid.ID `gorm:"size:24"`
		Name   string
		Labels []Label `gorm:"many2many:board_labels"`
	}

	// A Reminder's own hook hides the one that it embeds.
	Reminder struct{ Invite }
)

func (*Reminder) BeforeCreate(*gorm.DB) error { return nil }

func TestGORMTheCheckMakesAForgottenKeyLoud(t *testing.T) {
	ways := map[string]func(*gorm.DB) error{
		"SkipHooks":     func(db *gorm.DB) error { return db.Session(&gorm.Session{SkipHooks: true}).Create(&Invite{}).Error },
		"a hidden hook": func(db *gorm.DB) error { return db.Create(&Reminder{}).Error },
		"UpdateColumn": func(db *gorm.DB) error {
			return db.Model(&Board{ID: known, Labels: []Label{{Name: "a"}, {Name: "b"}}}).UpdateColumn("name", "x").Error
		},
	}
	onEachDatabase(t, []any{&Invite{}, &Reminder{}, &Label{}, &Board{}}, func(t *testing.T, _, bare *gorm.DB) {
		require.NoError(t, bare.Create(&Board{ID: known}).Error)
		for name, forget := range ways {
			assert.ErrorContains(t, forget(bare), "chk_", name)
		}
		assert.Empty(t, all[Label](t, bare))

		for model, name := range map[any]string{&Invite{}: "chk_invites_email", &Reminder{}: "chk_reminders_email", &Label{}: "chk_labels_name"} {
			require.NoError(t, bare.Migrator().DropConstraint(model, name))
		}
		for name, forget := range ways {
			assert.NoError(t, forget(bare), name)
		}
		assert.Equal(t, []Invite{{}}, all[Invite](t, bare))
		assert.Equal(t, []Reminder{{}}, all[Reminder](t, bare))
		assert.Equal(t, []Label{{Name: "a"}}, all[Label](t, bare), "two labels became one")

		assert.Error(t, bare.AutoMigrate(&Invite{}), "the table has a key of zeros")
		require.NoError(t, bare.Delete(&Invite{}, "id = ?", objectid.ID{}).Error)
		require.NoError(t, bare.AutoMigrate(&Invite{}))
		assert.ErrorContains(t, ways["SkipHooks"](bare), "chk_", "a migration adds the check to an old table")
	})
}

// SQLite allows NULL in a primary key, and NULL passes a check.
func TestGORMNotNullRefusesAMapWithNoKey(t *testing.T) {
	onEachDatabase(t, []any{&Invite{}}, func(t *testing.T, _, bare *gorm.DB) {
		assert.Error(t, bare.Model(&Invite{}).Create(map[string]any{"email": "a"}).Error)
		assert.NoError(t, bare.Model(&Invite{}).Create(map[string]any{"id": known, "email": "b"}).Error)
		assert.Equal(t, []Invite{{known, "b"}}, all[Invite](t, bare))
	})
}

// The plugin's page asks for the tag.
func TestGORMNotNullRefusesAKeyThatSelectLeavesOut(t *testing.T) {
	type untagged struct {
		ID    objectid.ID
		Email string
	}
	onDatabase(t, "SQLite", []any{&Invite{}, &untagged{}}, func(t *testing.T, db, _ *gorm.DB) {
		assert.ErrorContains(t, db.Select("Email").Create(&Invite{Email: "a"}).Error, "NOT NULL")
		require.NoError(t, db.Select("Email").Create(&untagged{Email: "a"}).Error)
		assert.Equal(t, 1, countRows(t, db, "untaggeds WHERE id IS NULL"))
	})
}

func TestGORMTheCheckForABinaryKey(t *testing.T) {
	type (
		forPostgreSQL struct {
			ID   objectid.Binary `gorm:"size:12"`
			Name string          `gorm:"check:id <> '\\x000000000000000000000000'"`
		}
		forOthers struct {
			ID   objectid.Binary `gorm:"size:12"`
			Name string          `gorm:"check:id <> X'000000000000000000000000'"`
		}
	)
	page := string(must(os.ReadFile("../adapters/gormplugin/README.md"))(t))
	onEachDatabase(t, nil, func(t *testing.T, _, bare *gorm.DB) {
		var set, unset any = &forOthers{ID: objectid.Binary{ID: known}}, &forOthers{}
		if bare.Name() == "postgres" {
			set, unset = &forPostgreSQL{ID: objectid.Binary{ID: known}}, &forPostgreSQL{}
		}
		assert.Contains(t, page, string(reflect.TypeOf(set).Elem().Field(1).Tag))
		require.NoError(t, bare.AutoMigrate(set))
		assert.NoError(t, bare.Create(set).Error)
		assert.ErrorContains(t, bare.Create(unset).Error, "chk_")
	})
}

func TestGORMCopiesACheckOnTheKeyToAJoinTable(t *testing.T) {
	type (
		Pin struct {
			ID objectid.ID `gorm:"size:24;check:id <> '000000000000000000000000'"`
		}
		Wall struct {
			ID   objectid.ID `gorm:"size:24"`
			Pins []Pin       `gorm:"many2many:wall_pins"`
		}
	)
	onEachDatabase(t, []any{&Pin{}}, func(t *testing.T, db, _ *gorm.DB) {
		assert.ErrorContains(t, db.Exec("INSERT INTO pins VALUES (?)", objectid.ID{}).Error, "chk_pins_id")
		assert.Error(t, db.AutoMigrate(&Wall{}), "the join table has no column id")
	})
}

func TestGORMTheHookLeavesAKeyThatNoRowHas(t *testing.T) {
	onEachDatabase(t, orderModels, func(t *testing.T, _, bare *gorm.DB) {
		require.NoError(t, bare.Create(&Order{ID: known, Name: "old"}).Error)
		merged, skipped, cured := Order{Name: "old"}, Order{Name: "old"}, Order{Name: "old"}
		require.NoError(t, bare.Clauses(updateIt).Create(&merged).Error)
		require.NoError(t, bare.Clauses(skipIt).Create(&skipped).Error)
		assert.Zero(t, bare.Find(&[]Order{}, "id IN ?", []objectid.ID{merged.ID, skipped.ID}).RowsAffected)

		require.NoError(t, bare.Clauses(updateIt, returnKey).Create(&cured).Error)
		assert.Equal(t, !isMySQL(bare), cured.ID == known)
	})
}

func TestGORMCountsASkippedRowOnMariaDBWithReturning(t *testing.T) {
	type Ticket struct {
		Invite
		Code string `gorm:"size:20;uniqueIndex"`
		Seat int    `gorm:"default:(1+1)"` // GORM reads this back with RETURNING
	}
	onEachDatabase(t, []any{&Ticket{}, &Customer{}}, func(t *testing.T, _, bare *gorm.DB) {
		require.NoError(t, bare.Create(&Ticket{Code: "old"}).Error)
		require.NoError(t, bare.Create(&Customer{Name: "old"}).Error)
		isMariaDB := bare.Name() == "mysql" && !isMySQL(bare)
		counts := func(row any, clauses ...clause.Expression) bool {
			result := bare.Clauses(skipIt).Clauses(clauses...).Create(row)
			require.NoError(t, result.Error)
			return result.RowsAffected > 0
		}
		assert.False(t, counts(&Customer{Name: "old"}))
		assert.Equal(t, isMariaDB, counts(&Customer{Name: "old"}, returnKey))
		assert.Equal(t, isMariaDB, counts(&Ticket{Code: "old"}))
	})
}

func TestGORMReturningMovesAKeyToARowThatWhereSkips(t *testing.T) {
	never := updateIt
	never.Where.Exprs = []clause.Expression{clause.Expr{SQL: "1 = 0"}}
	for _, name := range []string{"PostgreSQL", "SQLite"} { // the others ignore Where
		onDatabase(t, name, orderModels, func(t *testing.T, _, bare *gorm.DB) {
			require.NoError(t, bare.Create(&Order{Name: "old"}).Error)
			batch := named("old", "new")
			require.NoError(t, bare.Clauses(never, returnKey).Create(batch).Error)
			assert.Equal(t, batch[1].ID, batch[0].ID)
		})
	}
}

func TestGORMTheHookAndAnAssociatedRowThatRepeatsAValue(t *testing.T) {
	onEachDatabase(t, orderModels, func(t *testing.T, _, bare *gorm.DB) {
		require.NoError(t, bare.Create(&Customer{Name: "old"}).Error)
		dangling := Order{Name: "a", Customer: &Customer{Name: "old"}}
		require.NoError(t, bare.Create(&dangling).Error)
		assert.Zero(t, bare.Find(&[]Customer{}, "id = ?", dangling.CustomerID).RowsAffected)

		require.NoError(t, bare.Delete(&dangling).Error)
		if bare.Name() != "sqlite" { // which enforces no foreign key by default
			require.NoError(t, bare.Migrator().CreateConstraint(&Order{}, "Customer"))
			assert.ErrorContains(t, bare.Create(&Order{Name: "b", Customer: &Customer{Name: "old"}}).Error, "foreign key")
		}

		cured := Order{Name: "c", Customer: &Customer{}}
		require.NoError(t, bare.FirstOrCreate(cured.Customer, Customer{Name: "old"}).Error)
		require.NoError(t, bare.Create(&cured).Error)
		assert.Equal(t, all[Customer](t, bare)[0].ID, *cured.CustomerID)
	})
}
