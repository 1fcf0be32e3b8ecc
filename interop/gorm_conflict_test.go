package interop

import (
	"context"
	"database/sql"
	"fmt"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/driver/mysql"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/objectid/objectid"
)

// These tests show what the plugin does with a row that is not stored.

const (
	notInserted = "but a row was not inserted"
	unseen      = "a conflict could lose it unseen"
)

type TenantRow struct {
	TenantID objectid.ID `gorm:"primaryKey;size:24"`
	ID       objectid.ID `gorm:"primaryKey;size:24"`
	Name     string      `gorm:"size:20;uniqueIndex"`
	State    string
}

func TestGORMARowThatWasNotStoredSelectsNoOther(t *testing.T) {
	onEachDatabase(t, []any{&TenantRow{}}, func(t *testing.T, db, _ *gorm.DB) {
		stored := []TenantRow{{TenantID: known, Name: "other"}, {TenantID: known, Name: "old"}}
		require.NoError(t, db.Create(stored).Error)
		for name, way := range map[string]*gorm.DB{"skipped": db.Clauses(skipIt), "merged": db.Clauses(updateIt), "failed": db} {
			row := TenantRow{TenantID: known, Name: "old"}
			assert.Equal(t, name == "failed", way.Create(&row).Error != nil, name)
			require.NoError(t, db.Model(&row).Update("state", name).Error)
			assert.ElementsMatch(t, stored, all[TenantRow](t, db), name)
			assert.ErrorIs(t, db.First(&row).Error, gorm.ErrRecordNotFound, name)
		}
	})
}

func TestGORMAForgottenTenantIsAnError(t *testing.T) {
	onEachDatabase(t, []any{&TenantRow{}}, func(t *testing.T, db, _ *gorm.DB) {
		for i, done := range []*gorm.DB{
			db.Create(&TenantRow{}),
			db.Save(&TenantRow{}),
			db.CreateInBatches([]TenantRow{{TenantID: known, Name: "a"}, {Name: "b"}}, 1),
			db.Model(&TenantRow{}).Create(map[string]any{"name": "a"}),
		} {
			assert.ErrorContains(t, done.Error, "TenantRow.TenantID is unset", i)
		}
		assert.Empty(t, all[TenantRow](t, db))
	})
}

// A deafPool runs each statement, and loses the reply.
type deafPool struct{ gorm.ConnPool }

func (p deafPool) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	_, _ = p.ConnPool.ExecContext(ctx, query, args...)
	return nil, io.ErrUnexpectedEOF
}

func TestGORMARetryAfterALostReplyStoresOneRow(t *testing.T) {
	onEachDatabase(t, []any{&Team{}}, func(t *testing.T, db, _ *gorm.DB) {
		deaf := db.Session(&gorm.Session{SkipDefaultTransaction: true, Context: t.Context()})
		deaf.Statement.ConnPool = deafPool{db.ConnPool}
		var team Team
		require.ErrorIs(t, deaf.Create(&team).Error, io.ErrUnexpectedEOF)
		require.Len(t, all[Team](t, db), 1)
		require.NoError(t, db.Clauses(skipIt).Create(&team).Error)
		assert.Equal(t, []Team{team}, all[Team](t, db))
	})
}

func TestGORMAnUpsertThatSkipsARowMovesNoKey(t *testing.T) {
	never := updateIt
	never.Where.Exprs = []clause.Expression{clause.Expr{SQL: "1 = 0"}}
	onEachDatabase(t, orderModels, func(t *testing.T, _, bare *gorm.DB) {
		got := requireSameAsHook(t, bare, func(r *trial) {
			r.ok(r.Create(&Order{ID: known, Name: "old"}))
			batch := named("old", "new")
			r.ok(r.Clauses(never).Create(batch))
			stored := must(gorm.G[Order](r.other).Where("id IN ?", []objectid.ID{batch[0].ID, batch[1].ID}).Find(t.Context()))(t)
			assert.Equal(t, batch[1:], stored)
		})
		assert.NotContains(t, got, "RETURNING")
	})
}

func TestGORMAConflictLeavesNoOrphan(t *testing.T) {
	onEachDatabase(t, orderModels, func(t *testing.T, db, _ *gorm.DB) {
		require.NoError(t, db.Create(&Order{ID: known, Name: "old", Customer: &Customer{Name: "old"}}).Error)
		parent := func() *Order { return &Order{Name: "old", Lines: []Line{{Name: "line"}}} }
		for refusal, attempts := range map[string][]error{
			"Order.ID is needed by other rows, " + notInserted: {
				db.Clauses(skipIt).Create(parent()).Error,
				db.Clauses(skipIt).Create([]*Order{family("a"), parent()}).Error,
			},
			"Customer.ID is needed by other rows, " + notInserted: {
				db.Create(&Order{Name: "a", Customer: &Customer{Name: "old"}}).Error,
				db.Create(&Order{Name: "a", Watchers: []Customer{{Name: "new"}, {Name: "old"}}}).Error,
				db.Save(&Order{ID: known, Name: "old", Customer: &Customer{Name: "old"}}).Error,
				db.Model(&Order{ID: known}).Association("Watchers").Append(&Customer{Name: "old"}),
			},
			unseen: {db.Clauses(updateIt).Create(parent()).Error},
		} {
			for i, err := range attempts {
				assert.ErrorContains(t, err, refusal, i)
			}
		}
		if db.Name() == "mysql" { // where UpdateAll can merge on any unique column
			assert.ErrorContains(t, db.Clauses(clause.OnConflict{UpdateAll: true}).Create(parent()).Error, unseen)
		}
		assert.Len(t, all[Order](t, db), 1)
		assert.Len(t, all[Customer](t, db), 1)
		assert.Empty(t, all[Line](t, db))

		if err := db.Clauses(updateIt, returnKey).Create(parent()).Error; isMySQL(db) {
			assert.ErrorContains(t, err, unseen)
		} else if assert.NoError(t, err) {
			assert.Equal(t, known, all[Line](t, db)[0].OrderID)
		}
		assert.Zero(t, orphans(t, db))
	})
}

func TestGORMNoFormOfUpsertLeavesAnOrphan(t *testing.T) {
	onEachDatabase(t, orderModels, func(t *testing.T, db, bare *gorm.DB) {
		nameConstraints(t, db)
		require.NoError(t, db.Create(&Order{Name: "old", Customer: &Customer{Name: "old"}}).Error)
		parent := func() *Order { return &Order{Name: "old", Lines: []Line{{Name: "line"}}} }
		for i, upsert := range upsertsOn(db, "orders") {
			assert.ErrorContains(t, db.Clauses(upsert).Create(parent()).Error, unseen, i)
			assert.ErrorContains(t, db.Clauses(upsert).Save([]*Order{parent()}).Error, unseen, i)

			if tx := db.Begin(); assert.NoError(t, tx.Error) {
				err := tx.Clauses(upsert, returnKey).Create(parent()).Error
				assert.Equal(t, isMySQL(db), err != nil, "the cure, %d: %v", i, err)
				assert.Zero(t, orphans(t, tx), i)
				require.NoError(t, tx.Rollback().Error)
			}
		}
		for i, upsert := range upsertsOn(db, "customers") {
			hooked := db.WithContext(context.WithValue(t.Context(), clauseFor("customers"), upsert))
			assert.ErrorContains(t, hooked.Create(&Order{Name: "a", Customer: &Customer{Name: "old"}}).Error, unseen, i)
			assert.ErrorContains(t, hooked.Create(&Order{Name: "b", Watchers: []Customer{{Name: "old"}}}).Error, unseen, i)
		}
		assert.Len(t, all[Order](t, bare), 1)
		assert.Zero(t, orphans(t, bare))
	})
}

// The plugin's README gives this cure.
func TestGORMAnUpsertOnTheKeyMustNameItsColumn(t *testing.T) {
	onDatabase(t, "PostgreSQL", orderModels, func(t *testing.T, db, _ *gorm.DB) {
		assert.ErrorContains(t, db.Clauses(clause.OnConflict{OnConstraint: "orders_pkey", UpdateAll: true}).Create(family("a")).Error, unseen)
		assert.NoError(t, db.Clauses(clause.OnConflict{Columns: returnKey.Columns, UpdateAll: true}).Create(family("b")).Error)
	})
}

func TestGORMARowOfTheSameBatchNeedsAKey(t *testing.T) {
	type Employee struct {
		ID     objectid.ID  `gorm:"size:24"`
		Name   string       `gorm:"size:20;uniqueIndex"`
		BossID *objectid.ID `gorm:"size:24"`
		Boss   *Employee
	}
	onEachDatabase(t, []any{&Employee{}}, func(t *testing.T, db, _ *gorm.DB) {
		require.NoError(t, db.Create(&Employee{Name: "boss"}).Error)
		boss := &Employee{Name: "boss"}
		assert.ErrorContains(t, db.Clauses(skipIt).Create([]*Employee{boss, {Name: "new", Boss: boss}}).Error, notInserted)
		assert.Len(t, all[Employee](t, db), 1)
	})
}

// The plugin's README states each of these limits.

func TestGORMARetryAfterARefusalCanLeaveAnOrphan(t *testing.T) {
	onEachDatabase(t, orderModels, func(t *testing.T, db, _ *gorm.DB) {
		require.NoError(t, db.Create(&Customer{Name: "old"}).Error)
		order := Order{Name: "a", Customer: &Customer{Name: "old"}}
		require.ErrorContains(t, db.Create(&order).Error, notInserted)
		require.NoError(t, db.Create(&order).Error)
		assert.Equal(t, 1, orphans(t, db))
	})
}

// No key is lost here, so the plugin does as the hook does.
func TestGORMMovesAStoredChildThatANewOneRepeats(t *testing.T) {
	onEachDatabase(t, orderModels, func(t *testing.T, db, _ *gorm.DB) {
		require.NoError(t, db.Create(&Order{Name: "a", Lines: []Line{{Name: "old"}}}).Error)
		second := Order{Name: "b", Lines: []Line{{Name: "old"}}}
		err := db.Create(&second).Error
		assert.Equal(t, db.Name() == "mysql", err == nil, err)
		assert.Equal(t, db.Name() == "mysql", all[Line](t, db)[0].OrderID == second.ID)
	})
}

func TestGORMARefusalLeavesTheRollbackToTheCallersTransaction(t *testing.T) {
	onEachDatabase(t, orderModels, func(t *testing.T, db, bare *gorm.DB) {
		require.NoError(t, db.Create(&Customer{Name: "old"}).Error)
		err := db.Transaction(func(tx *gorm.DB) error {
			refusal := tx.Create(&Order{Name: "a", Watchers: []Customer{{Name: "old"}}}).Error
			assert.Len(t, all[Order](t, tx), 1)
			return refusal
		})
		assert.ErrorContains(t, err, notInserted)
		assert.Empty(t, all[Order](t, bare))
	})
}

func TestGORMCannotCountSkippedRowsWithClientFoundRows(t *testing.T) {
	for name, variable := range map[string]string{"MySQL": mySQLVariable, "MariaDB": mariaDBVariable} {
		onDatabase(t, name, orderModels, func(t *testing.T, db, _ *gorm.DB) {
			found := must(open(mysql.Open(address(t, variable) + "?clientFoundRows=true")))(t)
			defer func() { assert.NoError(t, must(found.DB())(t).Close()) }()
			require.NoError(t, db.Create(&Customer{Name: "old"}).Error)
			require.NoError(t, found.Create(&Order{Customer: &Customer{Name: "old"}}).Error)
			assert.Equal(t, 1, orphans(t, db))
		})
	}
}

// These tests run the saves to which GORM adds a conflict clause of its own.

type (
	Album struct {
		ID     objectid.ID `gorm:"size:24"`
		Code   string      `gorm:"size:20;uniqueIndex"`
		Tracks []Track
		Genres []Genre `gorm:"many2many:album_genres"`
	}
	Track struct {
		ID      objectid.Binary `gorm:"size:12"`
		AlbumID objectid.ID     `gorm:"size:24"`
		Code    string          `gorm:"size:20;uniqueIndex"`
		Notes   []LinerNote
	}
	LinerNote struct {
		ID      objectid.Of[LinerNote] `gorm:"size:24"`
		TrackID objectid.Binary        `gorm:"size:12"`
	}
	// GORM reads Rank back with RETURNING, and miscounts rows in which it is set.
	Genre struct {
		ID   objectid.ID `gorm:"size:24"`
		Code string      `gorm:"size:20;uniqueIndex"`
		Rank int         `gorm:"default:(6+1)"`
	}
)

var albumModels = []any{&Album{}, &Track{}, &LinerNote{}, &Genre{}}

func (a *Album) BeforeCreate(tx *gorm.DB) error     { return hookKey(tx, &a.ID) }
func (r *Track) BeforeCreate(tx *gorm.DB) error     { return hookKey(tx, &r.ID.ID) }
func (n *LinerNote) BeforeCreate(tx *gorm.DB) error { return hookKey(tx, &n.ID) }
func (g *Genre) BeforeCreate(tx *gorm.DB) error     { return hookKey(tx, &g.ID) }

// Each album has a code, and so do its two tracks and its two genres.
const codesInTwoAlbums = 10

// twoAlbums returns new rows. The one at the index taken gets the code "taken".
func twoAlbums(taken int) (albums []Album) {
	next := 0
	code := func() string {
		if next++; next-1 == taken {
			return "taken"
		}
		return fmt.Sprint(next)
	}
	track := func() Track { return Track{Code: code(), Notes: make([]LinerNote, 1)} }
	for range 2 {
		albums = append(albums, Album{Code: code(), Tracks: []Track{track(), track()}, Genres: []Genre{{Code: code(), Rank: 1}, {Code: code(), Rank: 2}}})
	}
	return albums
}

var ordinarySaves = map[string]func(db *gorm.DB, albums []Album) error{
	"Create": func(db *gorm.DB, albums []Album) error { return db.Create(albums).Error },
	"Save":   func(db *gorm.DB, albums []Album) error { return db.Save(albums).Error },
	"FullSaveAssociations": func(db *gorm.DB, albums []Album) error {
		return db.Session(&gorm.Session{FullSaveAssociations: true}).Save(albums).Error
	},
	"one by one, in a transaction": func(db *gorm.DB, albums []Album) error {
		return db.Transaction(func(tx *gorm.DB) error {
			if err := tx.Create(&albums[0]).Error; err != nil {
				return err
			}
			return tx.Create(&albums[1]).Error
		})
	},
}

// saveAlbums starts from one row with the code "taken" in each table. It returns how many
// rows the save added, as a second connection sees them, and how many of them are orphans.
func saveAlbums(t *testing.T, db, other *gorm.DB, save string, taken int) (added, orphaned int, err error) {
	tables := []string{"liner_notes", "album_genres", "tracks", "genres", "albums"}
	for _, table := range tables {
		require.NoError(t, other.Exec("DELETE FROM "+table).Error)
	}
	require.NoError(t, other.Create(&Album{Code: "taken", Tracks: []Track{{Code: "taken"}}}).Error)
	require.NoError(t, other.Create(&Genre{Code: "taken"}).Error)

	err = ordinarySaves[save](db, twoAlbums(taken))
	return countRows(t, other, tables...) - 3, countRows(t, other,
		"liner_notes WHERE track_id NOT IN (SELECT id FROM tracks)",
		"tracks WHERE album_id NOT IN (SELECT id FROM albums)",
		"album_genres WHERE album_id NOT IN (SELECT id FROM albums) OR genre_id NOT IN (SELECT id FROM genres)",
	), err
}

func TestGORMOrdinarySavesWithForeignKeys(t *testing.T) {
	onEachDatabase(t, nil, func(t *testing.T, db, bare *gorm.DB) {
		require.NoError(t, bare.AutoMigrate(albumModels...)) // with GORM's defaults
		defer func() { assert.NoError(t, bare.Migrator().DropTable(append(albumModels, "album_genres")...)) }()
		for save := range ordinarySaves {
			added, _, err := saveAlbums(t, db, bare, save, -1)
			require.NoError(t, err, save)
			assert.Equal(t, codesInTwoAlbums+4+4, added, "%s: with the notes and the join table", save)

			for taken := range codesInTwoAlbums {
				added, _, err := saveAlbums(t, db, bare, save, taken)
				assert.Error(t, err, "%s, row %d", save, taken)
				assert.Zero(t, added, "%s, row %d", save, taken)
			}
		}
	})
}

func TestGORMOrdinarySavesWithoutForeignKeys(t *testing.T) {
	onEachDatabase(t, albumModels, func(t *testing.T, db, bare *gorm.DB) {
		var total, totalByHook int
		for save := range ordinarySaves {
			for taken := range codesInTwoAlbums {
				_, orphaned, _ := saveAlbums(t, db, bare, save, taken)
				_, byHook, _ := saveAlbums(t, bare, bare, save, taken)
				assert.LessOrEqual(t, orphaned, byHook, "%s, row %d", save, taken)
				total, totalByHook = total+orphaned, totalByHook+byHook
			}
		}
		t.Logf("orphans: %d, and %d with the hook", total, totalByHook)
		assert.Less(t, total, totalByHook)
		if db.Name() != "mysql" {
			assert.Zero(t, total)
		}
	})
}
