package interop

import (
	"database/sql"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/objectid/objectid"
)

func TestGORMColumnTypes(t *testing.T) {
	type Column struct {
		Plain       objectid.ID
		Typed       UserID
		Pointer     *objectid.ID
		Optional    objectid.NullID
		Generic     sql.Null[objectid.ID]
		Device      objectid.Binary
		NullBinary  sql.Null[objectid.Binary] // a trap: it becomes text
		MaybeBinary *objectid.Binary
		MaybeTyped  NullUserID
	}
	onEachDatabase(t, []any{&Column{}}, func(t *testing.T, db, _ *gorm.DB) {
		names := map[string][2]string{"mysql": {"longtext", "longblob"}, "postgres": {"text", "bytea"}, "sqlite": {"text", "blob"}}[db.Name()]
		text, binary := names[0], names[1]
		var types []string
		for _, c := range must(db.Migrator().ColumnTypes(&Column{}))(t) {
			types = append(types, strings.ToLower(c.DatabaseTypeName()))
		}
		assert.Equal(t, []string{text, text, text, text, text, binary, text, binary, text}, types)

		want := []Column{{}, {
			known, UserID(known), &known, valid(known), sql.Null[objectid.ID]{V: known, Valid: true},
			objectid.Binary{ID: known}, sql.Null[objectid.Binary]{}, &objectid.Binary{ID: known}, validUser(known),
		}}
		var got []Column
		require.NoError(t, db.Create(&want).Error)
		require.NoError(t, db.Order("plain").Find(&got).Error)
		assert.Equal(t, want, got)
	})
}

func TestGORMTextKeysNeedNoPlugin(t *testing.T) {
	onEachDatabase(t, []any{&Account{}}, func(t *testing.T, _, db *gorm.DB) {
		accounts := make([]Account, 6)
		for i := range accounts {
			accounts[i] = Account{ID: objectid.New(), Owner: objectid.NewOf[User]()}
		}
		accounts[0].Manager = validUser(known)
		require.NoError(t, db.Create(&accounts).Error)
		for _, want := range accounts {
			var byCondition, byKey Account
			byStruct := Account{ID: want.ID}
			require.NoError(t, db.First(&byCondition, "id = ?", want.ID).Error)
			require.NoError(t, db.First(&byKey, want.ID).Error)
			require.NoError(t, db.First(&byStruct).Error)
			assert.Equal(t, []Account{want, want, want}, []Account{byCondition, byKey, byStruct})
		}

		var found []Account
		typed := []UserID{UserID(accounts[0].ID), UserID(accounts[1].ID)}
		require.NoError(t, db.Order("id").Find(&found, "id IN ?", []objectid.ID{accounts[0].ID, accounts[1].ID}).Error)
		assert.Equal(t, accounts[:2], found)
		require.NoError(t, db.Order("id").Find(&found, typed).Error)
		assert.Equal(t, accounts[:2], found)

		require.NoError(t, db.Delete(&Account{}, typed).Error)
		require.NoError(t, db.Delete(&accounts[2]).Error)
		require.NoError(t, db.Delete(&Account{}, "id = ?", accounts[3].ID).Error)
		require.NoError(t, db.Delete(&Account{}, accounts[4].ID).Error)
		require.NoError(t, db.Find(&found).Error)
		assert.Equal(t, accounts[5:], found)
	})
}

type (
	Parent struct {
		ID       objectid.ID `gorm:"size:24"`
		TeamID   *UserID     `gorm:"size:24"`
		Team     *Team
		Children []Child
		Profile  *Profile
		Tags     []Tag `gorm:"many2many:parent_tags"`
	}
	Child struct {
		ID       UserID      `gorm:"size:24"`
		ParentID objectid.ID `gorm:"size:24"`
		Name     string
	}
	Profile struct {
		ParentID objectid.ID `gorm:"primaryKey;size:24"`
		Name     string
	}
	Team struct {
		ID UserID `gorm:"size:24"`
	}
	Tag struct {
		ID objectid.Binary `gorm:"size:12"`
	}
)

func TestGORMCreatesFamilies(t *testing.T) {
	onEachDatabase(t, []any{&Team{}, &Tag{}, &Parent{}, &Child{}, &Profile{}}, func(t *testing.T, db, _ *gorm.DB) {
		family := func(id objectid.ID) Parent {
			return Parent{ID: id, Team: &Team{}, Children: []Child{{Name: "a"}, {Name: "b"}}, Profile: &Profile{Name: "p"}, Tags: make([]Tag, 2)}
		}
		want := []Parent{family(known), family(objectid.ID{}), family(objectid.ID{}), family(objectid.ID{})}
		require.NoError(t, db.CreateInBatches(want[:3], 2).Error)
		require.NoError(t, db.Save(&want[3]).Error)
		require.NoError(t, db.Model(&want[0]).Association("Children").Append(&Child{Name: "c"}))
		assert.Equal(t, known, want[0].ID)
		assert.Len(t, want[0].Children, 3)

		var got []Parent
		byID := func(db *gorm.DB) *gorm.DB { return db.Order("id") }
		require.NoError(t, db.Preload("Team").Preload("Profile").Preload("Children", byID).Preload("Tags", byID).Order("id").Find(&got).Error)
		assert.Equal(t, want, got)

		assert.ErrorContains(t, db.Create(&Profile{Name: "orphan"}).Error, "Profile.ParentID is unset")
	})
}

type Row struct {
	ID      objectid.Binary `gorm:"size:12"`
	Name    string
	Deleted gorm.DeletedAt
}

// addRows adds the rows a to d. Each key has a zero byte, and starts with no digit.
func addRows(t *testing.T, db *gorm.DB) (a, b objectid.Binary) {
	rows := []Row{{Name: "a"}, {Name: "b"}, {Name: "c"}, {Name: "d"}}
	for i := range rows {
		rows[i].ID.ID = known
		rows[i].ID.ID[11] += byte(i)
	}
	require.NoError(t, db.Unscoped().Where("1 = 1").Delete(&Row{}).Error)
	require.NoError(t, db.Create(&rows).Error)
	return rows[0].ID, rows[1].ID
}

// names returns the names of the rows that db selects.
func names(t *testing.T, db *gorm.DB) string {
	var all []string
	require.NoError(t, db.Model(&Row{}).Order("id").Pluck("name", &all).Error)
	return strings.Join(all, "")
}

func TestGORMBinaryKeys(t *testing.T) {
	onEachDatabase(t, []any{&Row{}}, func(t *testing.T, db, _ *gorm.DB) {
		a, b := addRows(t, db)
		both := []objectid.Binary{a, b}
		for want, queries := range map[string][]*gorm.DB{
			"b":   {db.Where(b), db.Where(&b), db.Where(both[1:]), db.Where("id IN (?)", db.Model(&Row{}).Select("id").Where(b))},
			"acd": {db.Not(b)},
			"ab":  {db.Where(a).Or(b), db.Where(a, b), db.Where("id IN ?", both)},
			"cd":  {db.Not(both)},
			"abd": {db.Where("name = ?", "d").Or(a).Or(b)},
		} {
			for i, query := range queries {
				assert.Equal(t, want, names(t, query), i)
			}
		}

		var first, scanned Row
		require.NoError(t, db.First(&first, b).Error)
		require.NoError(t, db.Model(&Row{}).Where(b).Scan(&scanned).Error)
		assert.Equal(t, []string{"b", "b"}, []string{first.Name, scanned.Name})

		require.NoError(t, db.Model(&Row{}).Where(b).Update("name", "B").Error)
		assert.Equal(t, "aBcd", names(t, db))
		require.NoError(t, db.Delete(&Row{}, b).Error)
		assert.Equal(t, "acd", names(t, db))
		require.NoError(t, db.Unscoped().Delete(&Row{}, a).Error)
		assert.Equal(t, "Bcd", names(t, db.Unscoped()))

		addRows(t, db)
		require.NoError(t, db.Delete(&Row{}, "id IN ?", both).Error)
		assert.Equal(t, "cd", names(t, db))

		addRows(t, db)
		require.NoError(t, db.Not(both).Delete(&Row{}).Error)
		assert.Equal(t, "ab", names(t, db))
	})
}

func TestGORMRefusesWhatItCannotRepair(t *testing.T) {
	type Numbered struct{ ID int }
	onEachDatabase(t, []any{&Row{}, &Numbered{}}, func(t *testing.T, db, _ *gorm.DB) {
		a, b := addRows(t, db)
		require.NoError(t, db.Create(&Numbered{ID: int(a.ID[0])}).Error)
		assert.ErrorContains(t, db.Delete(&Numbered{}, a).Error, `Where("id = ?", key)`)
		assert.NoError(t, db.First(&Numbered{}).Error)
		both := []objectid.Binary{a, b}
		assert.ErrorContains(t, db.Find(&[]Row{}, both).Error, "id IN ?")
		assert.ErrorContains(t, db.Delete(&Row{}, both).Error, "id IN ?")
		assert.ErrorContains(t, db.Table("rows").Not(both).Delete(nil).Error, "id IN ?")

		// GORM loses our error in each of these, so the statement itself must carry it.
		for _, db := range []*gorm.DB{db, db.Session(&gorm.Session{PrepareStmt: true})} {
			var name string
			refused := func() *gorm.DB { return db.Model(&Row{}).Select("name").Where(both) }
			assert.ErrorContains(t, refused().Row().Scan(&name), "id IN ?")
			assert.ErrorContains(t, refused().Scan(&name).Error, "id IN ?")
			assert.ErrorContains(t, gorm.G[Row](db).Where(both).Row(t.Context()).Scan(&name), "id IN ?")
			const others = "name NOT IN (SELECT name FROM (?) AS chosen)" // MySQL cannot delete from a table that it reads directly
			assert.ErrorContains(t, db.Delete(&Row{}, others, refused()).Error, "id IN ?")
			assert.ErrorContains(t, db.Exec("DELETE FROM ? WHERE "+others, clause.Table{Name: "rows"}, refused()).Error, "id IN ?")
		}
		assert.Equal(t, "abcd", names(t, db))
	})
}

// docs/sql.md warns of these.
func TestGORMTraps(t *testing.T) {
	type Unsized struct {
		Code objectid.ID `gorm:"uniqueIndex"`
	}
	type UnsizedKey struct{ ID objectid.Binary }
	type Exact struct {
		ID objectid.Binary `gorm:"type:binary(12)"`
	}
	onEachDatabase(t, []any{&Row{}, &Account{}}, func(t *testing.T, db, _ *gorm.DB) {
		require.NoError(t, db.Create(&Account{ID: known}).Error)
		assert.Contains(t, db.ToSQL(func(tx *gorm.DB) *gorm.DB { return tx.Find(&Account{}, known.Hex()) }), "WHERE "+known.Hex())

		another, keyed := Account{Owner: objectid.NewOf[User]()}, Account{ID: known.Next(), Owner: objectid.NewOf[User]()}
		for _, row := range []*Account{&another, &keyed} {
			require.NoError(t, db.Where("id = ?", known.Next()).FirstOrCreate(row).Error)
		}
		assert.Equal(t, []bool{false, true}, []bool{another.ID == known.Next(), db.Take(&Account{}, known.Next()).Error == nil})

		addRows(t, db)
		require.NoError(t, db.Delete(&Row{}, "name = ?", "d").Error)
		assert.Equal(t, "abc", names(t, db.Where([]objectid.Binary{})), "an empty list is no condition")
		assert.Equal(t, "abc", names(t, db.Where([]objectid.Binary{{}})), "nor is a list of zero keys")
		assert.Error(t, db.Where("id", []objectid.ID{known, known}).Find(&[]Account{}).Error)
		if db.Name() != "mysql" {
			return
		}
		assert.ErrorContains(t, db.AutoMigrate(&UnsizedKey{}), "key length")
		assert.NoError(t, db.AutoMigrate(&Exact{}))
		if db.AutoMigrate(&Unsized{}) == nil { // MariaDB hashes a long column, and MySQL refuses it
			assert.Equal(t, "longtext", must(db.Migrator().ColumnTypes(&Unsized{}))(t)[0].DatabaseTypeName())
		}
	})
}

// readsOfOneID returns each way in which GORM reads a key into a variable.
func readsOfOneID(db *gorm.DB, model any) map[string]func(into any) error {
	query := func() *gorm.DB { return db.Model(model).Select("id").Order("id").Limit(1) }
	return map[string]func(any) error{
		"Pluck": func(into any) error { return query().Pluck("id", into).Error },
		"Scan":  func(into any) error { return query().Scan(into).Error },
		"Take":  func(into any) error { return query().Take(into).Error },
		"Raw":   func(into any) error { return db.Raw("?", query()).Scan(into).Error },
	}
}

// docs/sql.md gives the cures.
func TestGORMCannotReadIntoOneBareID(t *testing.T) {
	onEachDatabase(t, []any{&Account{}, &Row{}}, func(t *testing.T, db, _ *gorm.DB) {
		require.NoError(t, db.Create(&Account{ID: known}).Error)
		for name, read := range readsOfOneID(db, &Account{}) {
			assert.Error(t, read(new(objectid.ID)), name)
			assert.Error(t, read(new(UserID)), name)

			var list []objectid.ID
			assert.NoError(t, read(&list), name)
			assert.Equal(t, []objectid.ID{known}, list, name)
		}
		var id objectid.ID
		require.NoError(t, db.Raw("SELECT id FROM accounts").Row().Scan(&id))
		assert.Equal(t, known, id)

		want, _ := addRows(t, db)
		for name, read := range readsOfOneID(db, &Row{}) {
			var key objectid.Binary
			assert.NoError(t, read(&key), name)
			assert.Equal(t, want, key, name)
		}
	})
}

// GORM takes a NullID for a model, and sets only its field ID. docs/sql.md gives the cures.
func TestGORMReadsAColumnNamedIDIntoAnOptionalID(t *testing.T) {
	onEachDatabase(t, []any{&Account{}}, func(t *testing.T, db, _ *gorm.DB) {
		require.NoError(t, db.Create(&Account{ID: known}).Error)
		for name, read := range readsOfOneID(db, &Account{}) {
			var one objectid.NullID
			var list []NullUserID
			require.NoError(t, read(&one), name)
			require.NoError(t, read(&list), name)
			assert.Equal(t, objectid.NullID{ID: known, Valid: false}, one, name)
			assert.Equal(t, []NullUserID{{ID: UserID(known), Valid: false}}, list, name)
		}

		var renamed, byRow objectid.NullID
		require.NoError(t, db.Raw("SELECT id AS found FROM accounts").Scan(&renamed).Error)
		require.NoError(t, db.Raw("SELECT id FROM accounts").Row().Scan(&byRow))
		assert.Equal(t, []objectid.NullID{valid(known), valid(known)}, []objectid.NullID{renamed, byRow})
	})
}

// The plugin's README states these limits.
func TestGORMConditionsWithNoModel(t *testing.T) {
	onEachDatabase(t, []any{&Account{}, &Row{}}, func(t *testing.T, db, _ *gorm.DB) {
		count := func(query *gorm.DB) (n int64) {
			require.NoError(t, query.Count(&n).Error)
			return n
		}
		a, b := addRows(t, db)
		both := []objectid.Binary{a, b}
		assert.Zero(t, count(db.Table("rows").Where(both)))
		assert.EqualValues(t, 4, count(db.Table("rows").Not(both)))
		assert.EqualValues(t, 2, count(db.Table("rows").Where("id IN ?", both)))

		require.NoError(t, db.Create(&Account{ID: known}).Error)
		others := func() *gorm.DB { return db.Table("accounts").Not(columns{"id": known}) }
		const cure = `Where("id <> ?", key)`
		assert.ErrorContains(t, others().Delete(nil).Error, cure)
		assert.ErrorContains(t, db.Find(&[]Account{}, "id IN (?)", others().Select("id")).Error, cure)
		assert.Zero(t, count(others()))
		assert.NoError(t, db.Table("accounts").Where("id <> ?", known).Delete(nil).Error)
	})
}

func TestGORMPanicsOnANilID(t *testing.T) {
	type Shelf struct {
		ID   objectid.ID `gorm:"primaryKey;size:24"`
		Room int         `gorm:"primaryKey;autoIncrement:false"`
	}
	type Book struct {
		ID        objectid.ID  `gorm:"size:24"`
		ShelfID   *objectid.ID `gorm:"size:24"`
		ShelfRoom int
		Shelf     *Shelf `gorm:"foreignKey:ShelfID,ShelfRoom;references:ID,Room"`
	}
	onEachDatabase(t, []any{&Shelf{}, &Book{}}, func(t *testing.T, _, bare *gorm.DB) {
		require.NoError(t, bare.Create(&Book{ID: known, ShelfRoom: 1}).Error)
		assert.Panics(t, func() { bare.Preload("Shelf").Find(&[]Book{}) })
		assert.Panics(t, func() { bare.Find(&[]Book{}, (*objectid.ID)(nil)) })
	})
}

func TestGORMFirstOrCreateKeepsItsKey(t *testing.T) {
	onEachDatabase(t, []any{&Row{}, &Team{}}, func(t *testing.T, db, _ *gorm.DB) {
		key, typed := objectid.Binary{ID: known}, UserID(known)
		for _, given := range []any{key, &key, known, &typed, valid(known)} {
			for range 2 {
				var row Row
				var team Team
				require.NoError(t, db.FirstOrCreate(&row, given).Error)
				require.NoError(t, db.Where(given).FirstOrCreate(&team).Error)
				assert.Equal(t, []Row{{ID: key}}, all[Row](t, db), "%T", given)
				assert.Equal(t, []Team{{typed}}, all[Team](t, db), "%T", given)
			}
			require.NoError(t, db.Unscoped().Delete(&Row{}, given).Error)
			require.NoError(t, db.Delete(&Team{}, given).Error)
		}
	})
}
