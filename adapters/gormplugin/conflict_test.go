package gormplugin_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/objectid/objectid"
)

// These tests script the database's answers. The interop module shows that real
// databases answer in these ways.

type (
	Page struct {
		ID   objectid.ID
		Name string
	}
	CountedPage struct {
		ID    objectid.ID
		Name  string
		Views int `gorm:"default:(6+1)"`
	}
)

var (
	stored, own = a.ID, b.ID

	skip   = clause.OnConflict{DoNothing: true}
	ignore = clause.Insert{Modifier: "IGNORE"}
	upsert = clause.OnConflict{Columns: []clause.Column{{Name: "name"}}, UpdateAll: true}
	rekey  = clause.OnConflict{Columns: upsert.Columns, DoUpdates: clause.AssignmentColumns([]string{"id"})}
	byKey  = clause.OnConflict{UpdateAll: true}
)

// kind names what became of a key.
func kind(id objectid.ID) string {
	if name, ok := map[objectid.ID]string{{}: "zero", stored: "stored", own: "own"}[id]; ok {
		return name
	}
	return "new"
}

func TestWhatBecomesOfEachKey(t *testing.T) {
	for name, c := range map[string]struct {
		on      dialect
		clause  clause.Expression
		answers []answer
		want    string
	}{
		"no clause":           {postgres, clause.Insert{}, []answer{0}, "new new"},
		"all stored":          {postgres, skip, []answer{2}, "new new"},
		"none stored":         {postgres, skip, []answer{0}, "zero zero"},
		"some stored":         {postgres, skip, []answer{1, rows{{1}}}, "zero new"},
		"some ignored":        {mySQL, ignore, []answer{1, rows{{0}}}, "new zero"},
		"stored, but hidden":  {postgres, skip, []answer{1, rows{}}, "new new"},
		"no count":            {clickHouse, skip, []answer{0}, "new new"},
		"a conflict on id":    {postgres, byKey, []answer{2}, "new new"},
		"read back":           {postgres, upsert, []answer{rows{{stored.Hex()}, {arg(2)}}}, "stored new"},
		"beside an own key":   {postgres, upsert, []answer{rows{{stored.Hex()}, {stored.Hex()}}}, "stored own"},
		"too few read back":   {postgres, upsert, []answer{rows{{arg(2)}}, rows{{1}}}, "zero new"},
		"any unique column":   {mariaDB, byKey, []answer{rows{{stored.Hex()}}}, "stored"},
		"MySQL, all skipped":  {mySQL, skip, []answer{0}, "zero zero"},
		"MySQL, none skipped": {mySQL, skip, []answer{2}, "new new"},
		"MySQL, inserted":     {mySQL, upsert, []answer{1}, "new"},
		"MySQL, updated":      {mySQL, upsert, []answer{2}, "zero"},
		"MySQL, key updated":  {mySQL, rekey, []answer{2, rows{{0}}}, "new"},
		"MySQL, 2 and 0":      {mySQL, upsert, []answer{2, rows{}}, "zero zero"},
	} {
		t.Run(name, func(t *testing.T) {
			db, _ := connect(t, c.on, c.answers...)
			var pages []Page
			for want := range strings.FieldsSeq(c.want) {
				pages = append(pages, Page{ID: map[string]objectid.ID{"own": own}[want]})
			}
			done := db.Clauses(c.clause).Create(pages)
			require.NoError(t, done.Error)
			for i, want := range strings.Fields(c.want) {
				assert.Equal(t, want, kind(pages[i].ID), i)
			}
			assert.GreaterOrEqual(t, done.RowsAffected, int64(0))
			assert.NotContains(t, done.Statement.Clauses, "RETURNING")
		})
	}
}

func TestACountOfReturnedRowsCanBeTooHigh(t *testing.T) {
	db, s := connect(t, mariaDB, rows{{3, stored.Hex()}, {7, arg(2)}})
	pages := make([]CountedPage, 2)
	done := db.Clauses(skip).Create(pages)
	require.NoError(t, done.Error)
	assert.Equal(t, []string{"zero", "new"}, []string{kind(pages[0].ID), kind(pages[1].ID)})
	assert.Contains(t, s.asked[0], "RETURNING `views`,`id`")
	assert.Equal(t, clause.Returning{Columns: []clause.Column{{Name: "views"}}}, done.Statement.Clauses["RETURNING"].Expression)

	db, _ = connect(t, postgres, rows{{1}}, rows{{1}})
	pages = []CountedPage{{Views: 1}, {Views: 1}}
	require.NoError(t, db.Clauses(skip).Create(pages).Error)
	assert.Equal(t, []string{"zero", "new"}, []string{kind(pages[0].ID), kind(pages[1].ID)})
}

func TestALookupOnMySQLLocksWholeKeys(t *testing.T) {
	type Scoped struct {
		Tenant int         `gorm:"primaryKey;autoIncrement:false"`
		ID     objectid.ID `gorm:"primaryKey"`
	}
	db, s := connect(t, mySQL, 1, rows{{0}})
	require.NoError(t, db.Clauses(skip).Create([]Scoped{{Tenant: 0}, {Tenant: 1}}).Error)
	const rest = " FROM `scopeds` WHERE (`id` = ? AND `tenant` = ?) LOCK IN SHARE MODE)"
	assert.Equal(t, "(SELECT 0"+rest+" UNION ALL (SELECT 1"+rest, s.asked[1])
}

func TestAResultIsKept(t *testing.T) {
	db, _ := connect(t, postgres, 1, rows{})
	result, page := gorm.WithResult(), Page{}
	require.NoError(t, gorm.G[Page](db, upsert, result).Create(t.Context(), &page))
	assert.NotNil(t, result.Result)
	assert.Zero(t, page.ID)
}

func TestOnlyAFailedInsertUnsetsTheKeys(t *testing.T) {
	refusal := errors.New("refused")
	for want, answers := range map[string][]answer{"zero": {refusal}, "new": {1, refusal}} {
		db, _ := connect(t, postgres, answers...)
		pages := []Page{{}, {ID: own}}
		assert.ErrorIs(t, db.Clauses(skip).Create(pages).Error, refusal)
		assert.Equal(t, []string{want, "own"}, []string{kind(pages[0].ID), kind(pages[1].ID)})
	}
}

func TestAFullCountSparesMySQLAWideLock(t *testing.T) {
	type Event struct {
		At   time.Time   `gorm:"primaryKey"`
		ID   objectid.ID `gorm:"primaryKey"`
		Name string
	}
	db, _ := connect(t, mySQL, 2)
	events := make([]Event, 2)
	require.NoError(t, db.Save(events).Error)
	assert.NotZero(t, events[1].ID)
}

func TestARowThatACycleStoredKeepsItsKey(t *testing.T) {
	db, _ := connect(t, postgres, 1, 1, 0, rows{{0}})
	type Tree struct {
		ID, ParentID objectid.ID
		Parent       *Tree
		Children     []*Tree `gorm:"foreignKey:ParentID"`
	}
	leaf := &Tree{Parent: &Tree{}}
	leaf.Parent.Children = []*Tree{leaf}
	require.NoError(t, db.Clauses(skip).Create(leaf).Error)
	assert.NotZero(t, leaf.ID)
}

func TestACallbackMayCreateUnderAStatementWithNoModel(t *testing.T) {
	db, _ := connect(t, postgres, 0, 1)
	var page Page
	require.NoError(t, db.Callback().Update().Before("gorm:update").Register("audit", func(db *gorm.DB) {
		require.NoError(t, db.WithContext(t.Context()).Table("pages").Model(&page).Clauses(skip).Create(&page).Error)
	}))
	require.NoError(t, db.Table("others").Where("1 = 1").Update("name", "x").Error)
	assert.Zero(t, page.ID)
}

type (
	Shelf struct {
		ID         objectid.ID
		FavoriteID objectid.ID
		Favorite   *Book `gorm:"belongsTo;foreignKey:FavoriteID"`
		Books      []Book
		Wanted     []Book `gorm:"many2many:wishes"`

		seen []string
	}
	Book struct{ ID, ShelfID objectid.ID }
)

func (s *Shelf) AfterSave(*gorm.DB) error {
	s.seen = append(s.seen, kind(s.ID))
	for _, book := range s.Books {
		s.seen = append(s.seen, kind(book.ID))
	}
	return nil
}

func TestALostKeyThatAnotherRowNeedsIsAnError(t *testing.T) {
	for name, c := range map[string]struct {
		shelf   Shelf
		answers []answer
	}{
		"has many":                  {Shelf{Books: make([]Book, 1)}, []answer{0}},
		"belongs to":                {Shelf{Favorite: &Book{}}, []answer{0}},
		"many to many, the owner":   {Shelf{Wanted: make([]Book, 1)}, []answer{0}},
		"many to many, another row": {Shelf{Wanted: make([]Book, 2)}, []answer{1, 1, rows{{0}}}},
	} {
		db, _ := connect(t, mySQL, c.answers...)
		assert.ErrorContains(t, db.Clauses(skip).Create(&c.shelf).Error, "find the stored row first", name)
	}

	db, _ := connect(t, mySQL, 0)
	assert.ErrorContains(t, db.Updates(&Shelf{ID: own, Favorite: &Book{}}).Error, "find the stored row first")
}

func TestALostKeyIsUnsetAfterEveryHook(t *testing.T) {
	db, _ := connect(t, mySQL, 0)
	shelf := Shelf{Books: []Book{}, Wanted: make([]Book, 1)}
	require.NoError(t, db.Omit("Wanted").Clauses(skip).Create(&shelf).Error)
	assert.Equal(t, []string{"new"}, shelf.seen)
	assert.Zero(t, shelf.ID)

	// The shelf refers to its favorite book, but not to the one that is merged.
	db, _ = connect(t, mySQL, 1, 1, 2)
	shelf = Shelf{Favorite: &Book{}, Books: make([]Book, 1)}
	require.NoError(t, db.Create(&shelf).Error)
	assert.Equal(t, []string{"new", "new"}, shelf.seen)
	assert.Zero(t, shelf.Books[0].ID)
}

func TestAssociatedRowsNeedNoLookup(t *testing.T) {
	for _, d := range []dialect{mySQL, postgres} {
		db, s := connect(t, d, 1, 2)
		shelf := Shelf{Books: make([]Book, 2)}
		require.NoError(t, db.Create(&shelf).Error)
		assert.Equal(t, "new", kind(shelf.Books[1].ID))
		assert.NotContains(t, s.asked[1], "RETURNING")
	}
}
