package interop

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"github.com/objectid/objectid"
)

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
