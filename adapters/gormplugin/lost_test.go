package gormplugin_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/objectid/objectid"
)

// These tests script the database's answers, so a statement of the plugin's own would fail
// them. The interop module shows that real databases answer in these ways.

type (
	Shelf struct {
		ID         objectid.ID
		Name       string
		FavoriteID objectid.ID
		Favorite   *Book `gorm:"belongsTo;foreignKey:FavoriteID"`
		Books      []Book
		Wanted     []Book `gorm:"many2many:wishes"`
		Volumes    []Volume
		Genres     []*Genre `gorm:"many2many:shelf_genres"`
		GenreName  string
		Genre      Genre `gorm:"foreignKey:GenreName;references:Name"`
	}
	Book struct {
		ID, ShelfID objectid.ID
		Pages       []Page
	}
	// A Volume is a Book with a unique column.
	Volume struct {
		ID, ShelfID objectid.ID
		Title       string `gorm:"uniqueIndex"`
		Pages       []Page `gorm:"foreignKey:BookID"`
	}
	Page struct{ ID, BookID objectid.ID }

	// GORM asks for a Genre's Rank with RETURNING.
	Genre struct {
		ID   objectid.ID
		Name string `gorm:"unique"`
		Rank int    `gorm:"default:(6+1)"`
	}
)

const (
	notInserted = "is needed by other rows, but a row was not inserted: find the stored row first"
	unseen      = "is needed by other rows, and a conflict could lose it unseen: create the row first"
)

var (
	skip      = clause.OnConflict{DoNothing: true}
	upsert    = clause.OnConflict{Columns: []clause.Column{{Name: "name"}}, UpdateAll: true}
	byKey     = clause.OnConflict{UpdateAll: true}
	setName   = clause.AssignmentColumns([]string{"name"})
	returnKey = clause.Returning{Columns: []clause.Column{{Name: "id"}}}
)

func TestALostKeyThatOtherRowsNeedIsAnError(t *testing.T) {
	type clauses = []clause.Expression
	var (
		withBook = func() *Shelf { return &Shelf{Books: make([]Book, 1)} }
		book     = func() Book { return Book{Pages: make([]Page, 1)} }
		volume   = func() Volume { return Volume{Pages: make([]Page, 1)} }
		shared   = &Genre{}
		twice    = &Genre{}
		seven    = rows{{7}}
	)
	for name, c := range map[string]struct {
		on      dialect
		clauses clauses
		value   any
		answers []answer
		refusal string
	}{
		"inserted":              {postgres, clauses{skip}, withBook(), []answer{1, 1}, ""},
		"skipped":               {postgres, clauses{skip}, withBook(), []answer{0}, "Shelf.ID " + notInserted},
		"skipped with no cause": {postgres, nil, withBook(), []answer{0}, notInserted},
		"one of a batch":        {postgres, clauses{skip}, []*Shelf{withBook(), withBook()}, []answer{1}, notInserted},
		"no row needs it":       {postgres, clauses{skip}, &Shelf{Books: []Book{}}, []answer{0}, ""},
		"the caller's key":      {postgres, clauses{skip}, &Shelf{ID: a.ID, Books: make([]Book, 1)}, []answer{0, 1}, ""},

		"a parent":              {postgres, nil, &Shelf{Favorite: &Book{}}, []answer{0}, "Book.ID " + notInserted},
		"a parent by value":     {postgres, nil, &Child{Row: Row{Name: "x"}}, []answer{0}, "Row.ID " + notInserted},
		"a parent by its name":  {postgres, nil, &Shelf{Genre: Genre{Name: "x"}}, []answer{rows{}, 1}, ""},
		"the owner of a join":   {postgres, clauses{skip}, &Shelf{Wanted: make([]Book, 1)}, []answer{0}, notInserted},
		"one row of a join":     {postgres, nil, &Shelf{Wanted: make([]Book, 2)}, []answer{1, 1}, notInserted},
		"an old and a new one":  {postgres, nil, &Shelf{Wanted: []Book{{ID: a.ID}, {}}}, []answer{1, 1, 2}, ""},
		"an old one, a skipped": {postgres, nil, &Shelf{Wanted: []Book{{ID: a.ID}, {}}}, []answer{1, 0}, notInserted},

		"an upsert":                {postgres, clauses{upsert}, withBook(), nil, "Shelf.ID " + unseen},
		"an upsert, no children":   {postgres, clauses{upsert}, &Shelf{}, []answer{1}, ""},
		"an upsert on the key":     {postgres, clauses{byKey}, withBook(), []answer{1, 1}, ""},
		"the key is returned":      {postgres, clauses{upsert, returnKey}, withBook(), []answer{rows{{a.Hex()}}, 1}, ""},
		"another is returned":      {postgres, clauses{upsert, clause.Returning{Columns: upsert.Columns}}, withBook(), nil, unseen},
		"too few keys returned":    {postgres, clauses{upsert, returnKey}, []*Shelf{withBook(), {ID: a.ID}}, []answer{rows{{a.Hex()}}}, notInserted},
		"keys returned past skips": {postgres, clauses{skip, returnKey}, []*Shelf{withBook(), withBook()}, nil, unseen},

		"MySQL, any unique column":   {mySQL, clauses{byKey}, withBook(), nil, unseen},
		"MySQL returns nothing":      {mySQL, clauses{upsert, returnKey}, withBook(), nil, unseen},
		"MySQL, a merged leaf":       {mySQL, nil, withBook(), []answer{1, 2}, ""},
		"MySQL, a merged child":      {mySQL, nil, &Shelf{Volumes: []Volume{volume()}}, []answer{1, 2}, "Volume.ID " + notInserted},
		"MySQL, a moved child":       {mySQL, nil, &Shelf{Volumes: []Volume{{ID: a.ID}, volume()}}, []answer{1, 3, 1}, ""},
		"MySQL, three levels":        {mySQL, nil, &Shelf{Books: []Book{book(), book()}}, []answer{1, 2, 2}, ""},
		"MySQL, two new children":    {mySQL, nil, &Shelf{Volumes: []Volume{volume(), volume()}}, []answer{1, 2, 2}, ""},
		"MySQL, one of two merged":   {mySQL, nil, &Shelf{Volumes: []Volume{volume(), volume()}}, []answer{1, 3}, notInserted},
		"MariaDB, a key is returned": {mariaDB, clauses{byKey, returnKey}, withBook(), []answer{rows{{a.Hex()}}, 1}, ""},

		"defaults":                     {postgres, nil, &Shelf{Genres: []*Genre{{}, {}}}, []answer{1, rows{{7}, {7}}, 2}, ""},
		"defaults, one skipped":        {postgres, nil, &Shelf{Genres: []*Genre{{}, {}}}, []answer{1, seven}, notInserted},
		"defaults that are set":        {postgres, nil, &Shelf{Genres: []*Genre{{Rank: 1}, {Rank: 1}}}, []answer{1, rows{{1}, {1}}, 2}, ""},
		"set defaults, one skipped":    {postgres, nil, &Shelf{Genres: []*Genre{{Rank: 1}, {Rank: 1}}}, []answer{1, rows{{1}}}, notInserted},
		"defaults, a row comes twice":  {postgres, nil, &Shelf{Genres: []*Genre{shared, shared, {}}}, []answer{1, rows{{7}, {7}}, 2}, ""},
		"it comes twice, one skipped":  {postgres, nil, &Shelf{Genres: []*Genre{twice, twice, {}, {}}}, []answer{1, rows{{7}, {7}}}, notInserted},
		"defaults, an old and new one": {postgres, nil, &Shelf{Genres: []*Genre{{ID: a.ID}, {}, {}}}, []answer{1, rows{{7}, {7}, {7}}, 3}, ""},
		"defaults on MariaDB":          {mariaDB, nil, &Shelf{Genres: []*Genre{{}, {Rank: 1}}}, []answer{1, rows{{7}, {1}}, 2}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			db := connect(t, c.on, c.answers...)
			if err := db.Clauses(c.clauses...).Create(c.value).Error; c.refusal == "" {
				assert.NoError(t, err)
			} else {
				assert.ErrorContains(t, err, c.refusal)
			}
		})
	}
}

func TestAnUpdateNeedsTheKeyOfANewParent(t *testing.T) {
	db := connect(t, mySQL, 0)
	assert.ErrorContains(t, db.Updates(&Shelf{ID: a.ID, Favorite: &Book{}}).Error, notInserted)
}

func TestGORMsOwnUpsertsRunAndAreCounted(t *testing.T) {
	shelves := func() []Shelf { return []Shelf{{Books: make([]Book, 1)}, {Books: make([]Book, 1)}} }
	assert.NoError(t, connect(t, mySQL, 2, 2).Save(shelves()).Error)
	assert.ErrorContains(t, connect(t, mySQL, 3).Save(shelves()).Error, notInserted)

	full := &gorm.Session{FullSaveAssociations: true}
	assert.NoError(t, connect(t, mySQL, 1, 1).Session(full).Updates(&Shelf{ID: a.ID, Favorite: &Book{}}).Error)
	assert.ErrorContains(t, connect(t, mySQL, 2).Session(full).Updates(&Shelf{ID: a.ID, Favorite: &Book{}}).Error, notInserted)
}

type (
	Post struct {
		ID   objectid.ID
		Tags []Tag `gorm:"many2many:post_tags"`
	}
	// A Tag's hook adds a conflict clause.
	Tag struct {
		ID       objectid.ID
		Name     string
		conflict clause.OnConflict
	}
)

func (tag *Tag) BeforeCreate(tx *gorm.DB) error {
	tx.Statement.AddClause(tag.conflict)
	return nil
}

func TestTheCallersClauseIsRefusedInSaveAndInAHook(t *testing.T) {
	for name, conflict := range map[string]clause.OnConflict{
		"columns":                  upsert,
		"nothing":                  {DoUpdates: setName},
		"a constraint":             {OnConstraint: "name", DoUpdates: setName},
		"a constraint, UpdateAll":  {OnConstraint: "name", UpdateAll: true},
		"a constraint and the key": {OnConstraint: "name", Columns: returnKey.Columns, DoUpdates: setName},
	} {
		for _, d := range []dialect{postgres, mySQL} {
			shelves, post := []Shelf{{Books: make([]Book, 1)}}, &Post{Tags: []Tag{{conflict: conflict}}}
			assert.ErrorContains(t, connect(t, d).Clauses(conflict).Create(shelves).Error, unseen, name)
			assert.ErrorContains(t, connect(t, d).Clauses(conflict).Save([]Shelf{{Books: make([]Book, 1)}}).Error, unseen, name)
			assert.ErrorContains(t, connect(t, d, 1).Create(post).Error, "Tag.ID "+unseen, name)
		}
	}

	both := clause.OnConflict{DoNothing: true, DoUpdates: setName}
	assert.ErrorContains(t, connect(t, mySQL, 1).Create(&Post{Tags: []Tag{{conflict: both}}}).Error, unseen, "MySQL updates")
}

func TestAHooksClauseRunsIfItHidesNothing(t *testing.T) {
	for name, conflict := range map[string]clause.OnConflict{
		"a skip":                 skip,
		"a skip on a constraint": {OnConstraint: "name", DoNothing: true},
		"an upsert on the key":   byKey,
	} {
		for _, d := range []dialect{postgres, mySQL} {
			assert.NoError(t, connect(t, d, 1, 1, 1).Create(&Post{Tags: []Tag{{conflict: conflict}}}).Error, name)
		}
	}
}

// GORM does not scan such a key, so the struct would keep the lost one.
func TestReturningAKeyThatGORMCannotReadIsNoCure(t *testing.T) {
	type Vault struct {
		ID    objectid.ID `gorm:"->:false;<-:create"`
		Name  string
		Pages []Page `gorm:"foreignKey:BookID"`
	}
	assert.ErrorContains(t, connect(t, postgres).Clauses(upsert, returnKey).Create(&Vault{Pages: make([]Page, 1)}).Error, unseen)
}

func TestReturnedDefaultsReachTheirOwnRowsOrNone(t *testing.T) {
	twice := &Genre{}
	shelf := Shelf{Genres: []*Genre{{Rank: 1}, twice, twice, {}}}
	require.NoError(t, connect(t, postgres, 1, rows{{1}, {7}, {8}}, 3).Create(&shelf).Error)
	assert.Equal(t, []int{1, 7, 8}, []int{shelf.Genres[0].Rank, twice.Rank, shelf.Genres[3].Rank})

	// The first row is skipped, so each returned value would land one row early.
	shelf = Shelf{Genres: []*Genre{{Rank: 1}, {Rank: 2}}}
	require.ErrorContains(t, connect(t, postgres, 1, rows{{2}}).Create(&shelf).Error, notInserted)
	assert.Equal(t, 1, shelf.Genres[0].Rank)
}

func TestOmittedRowsNeedNoKey(t *testing.T) {
	db := connect(t, postgres, 0)
	assert.NoError(t, db.Omit("Books").Clauses(skip).Create(&Shelf{Books: make([]Book, 1)}).Error)
}

func TestADryRunCountsNoRows(t *testing.T) {
	assert.NoError(t, open(t).Create(&Shelf{Books: make([]Book, 1)}).Error)
}

func TestNoKeyIsUnset(t *testing.T) {
	db := connect(t, mySQL, 0, 2, errors.New("no reply"))
	var skipped, merged, failed Shelf
	require.NoError(t, db.Clauses(skip).Create(&skipped).Error)
	require.NoError(t, db.Clauses(upsert).Create(&merged).Error)
	require.Error(t, db.Create(&failed).Error)
	assert.NotContains(t, []objectid.ID{skipped.ID, merged.ID, failed.ID}, objectid.ID{})
}

// If it did, the second upsert would pass for one of GORM's own.
func TestAFinishedCreateOwnsNoLaterOne(t *testing.T) {
	db := connect(t, mySQL, 1)
	statement := db.Clauses(clause.OnConflict{Columns: returnKey.Columns, DoUpdates: setName})
	require.NoError(t, statement.Create(&Shelf{}).Error)
	shelf := &Shelf{Books: make([]Book, 1)}
	assert.ErrorContains(t, statement.Model(shelf).Create(shelf).Error, unseen)
}

func TestACallbackMayCreateUnderAStatementWithNoModel(t *testing.T) {
	db := connect(t, postgres, 0, 1)
	require.NoError(t, db.Callback().Update().Before("gorm:update").Register("audit", func(db *gorm.DB) {
		var page Page
		require.NoError(t, db.WithContext(t.Context()).Table("pages").Model(&page).Clauses(skip).Create(&page).Error)
	}))
	require.NoError(t, db.Table("others").Where("1 = 1").Update("name", "x").Error)
}
