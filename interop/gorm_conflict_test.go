package interop

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/objectid/objectid"
)

type (
	Article struct {
		ID       objectid.ID `gorm:"size:24"`
		Slug     string      `gorm:"size:20;uniqueIndex"`
		Title    string
		Views    int              `gorm:"default:(6+1)"`
		TopicID  *objectid.Binary `gorm:"size:12"`
		Topic    *Topic
		Comments []Comment
		Labels   []Topic `gorm:"many2many:article_labels"`
	}
	Comment struct {
		ID        UserID      `gorm:"size:24"`
		ArticleID objectid.ID `gorm:"size:24"`
	}
	Topic struct {
		ID   objectid.Binary `gorm:"size:12"`
		Name string          `gorm:"size:20;uniqueIndex"`
	}
)

var articleModels = []any{&Topic{}, &Article{}, &Comment{}}

const findFirst = "find the stored row first"

// onlyOldArticle leaves one article, with the slug "old" and the known key.
func onlyOldArticle(t *testing.T, db *gorm.DB) {
	for _, table := range []string{"articles", "comments", "article_labels"} {
		require.NoError(t, db.Exec("DELETE FROM "+table).Error)
	}
	require.NoError(t, db.Create(&Article{ID: known, Slug: "old", Title: "before"}).Error)
}

func assertNoOrphans(t *testing.T, db *gorm.DB) {
	t.Helper()
	for _, rows := range []string{
		"comments WHERE article_id NOT IN (SELECT id FROM articles)",
		"article_labels WHERE article_id NOT IN (SELECT id FROM articles) OR topic_id NOT IN (SELECT id FROM topics)",
		"articles WHERE topic_id IS NOT NULL AND topic_id NOT IN (SELECT id FROM topics)",
	} {
		var orphans int
		require.NoError(t, db.Raw("SELECT count(*) FROM "+rows).Scan(&orphans).Error)
		assert.Zero(t, orphans, rows)
	}
}

// keysBySlug returns the key of each stored article.
func keysBySlug(t *testing.T, db *gorm.DB) map[string]objectid.ID {
	keys := map[string]objectid.ID{}
	for _, article := range all[Article](t, db) {
		keys[article.Slug] = article.ID
	}
	return keys
}

// A conflict is a clause under which a row may not be inserted.
type conflict struct {
	clause    clause.Expression
	readsBack bool
}

func conflicts(db *gorm.DB) map[string]conflict {
	slug, title := []clause.Column{{Name: "slug"}}, clause.AssignmentColumns([]string{"title"})
	all := map[string]conflict{
		"update":     {clause.OnConflict{Columns: slug, DoUpdates: title}, hasReturning(db)},
		"update all": {clause.OnConflict{Columns: slug, UpdateAll: true}, hasReturning(db)},
		"do nothing": {clause.OnConflict{DoNothing: true}, false},
	}
	if db.Name() != "mysql" {
		never := clause.Where{Exprs: []clause.Expression{clause.Expr{SQL: "1 = 0"}}}
		all["update if"] = conflict{clause.OnConflict{Columns: slug, DoUpdates: title, Where: never}, false}
	}
	if modifier := map[string]string{"mysql": "IGNORE", "sqlite": "OR IGNORE"}[db.Name()]; modifier != "" {
		all["ignore"] = conflict{clause.Insert{Modifier: modifier}, false}
	}
	return all
}

var creators = map[string]func(*testing.T, *gorm.DB, clause.Expression, []Article) error{
	"classic": func(_ *testing.T, db *gorm.DB, c clause.Expression, batch []Article) error {
		if len(batch) == 1 {
			return db.Clauses(c).Create(&batch[0]).Error
		}
		return db.Clauses(c).Create(&batch).Error
	},
	"generic": func(t *testing.T, db *gorm.DB, c clause.Expression, batch []Article) error {
		if len(batch) == 1 {
			return gorm.G[Article](db, c).Create(t.Context(), &batch[0])
		}
		return gorm.G[Article](db, c).CreateInBatches(t.Context(), &batch, 2)
	},
}

func checkConflict(t *testing.T, db *gorm.DB, c conflict, slugs string, comments int, create func([]Article) error) {
	onlyOldArticle(t, db)
	var batch []Article
	for slug := range strings.FieldsSeq(slugs) {
		batch = append(batch, Article{Slug: slug, Title: "after", Comments: make([]Comment, comments)})
	}
	err, conflicted := create(batch), strings.Contains(slugs, "old")
	assertNoOrphans(t, db)
	keys := keysBySlug(t, db)
	if conflicted && comments > 0 && !c.readsBack {
		assert.ErrorContains(t, err, findFirst)
		assert.Equal(t, []Article{{ID: known, Slug: "old", Title: "before", Views: 7}}, all[Article](t, db))
		return
	}

	require.NoError(t, err)
	assert.Equal(t, known, keys["old"])
	if !c.readsBack {
		keys["old"] = objectid.ID{}
	}
	for _, article := range batch {
		assert.Equal(t, keys[article.Slug], article.ID, article.Slug)
		if hasReturning(db) && !conflicted {
			assert.Equal(t, 7, article.Views, "GORM still reads the defaults")
		}
	}
	assert.Len(t, all[Comment](t, db), comments*len(batch))
}

func TestGORMConflictsLeaveNoPhantomKey(t *testing.T) {
	onEachDatabase(t, articleModels, func(t *testing.T, db, _ *gorm.DB) {
		for name, c := range conflicts(db) {
			for api, create := range creators {
				t.Run(name+", "+api, func(t *testing.T) {
					for _, slugs := range []string{"old", "a", "a b c", "old a b", "a old b", "a b old"} {
						for comments := range 2 {
							checkConflict(t, db, c, slugs, comments, func(batch []Article) error { return create(t, db, c.clause, batch) })
						}
					}
				})
			}
		}
	})
}

func TestGORMConflictsOfOtherShapes(t *testing.T) {
	onEachDatabase(t, articleModels, func(t *testing.T, db, _ *gorm.DB) {
		update, skip := conflicts(db)["update"].clause, conflicts(db)["do nothing"].clause
		onlyOldArticle(t, db)

		own := objectid.New()
		mixed := []*Article{{Slug: "a"}, {ID: own, Slug: "old"}}
		require.NoError(t, db.Clauses(update).Create(mixed).Error)
		assert.Equal(t, []objectid.ID{keysBySlug(t, db)["a"], own}, []objectid.ID{mixed[0].ID, mixed[1].ID}, "the caller's key stays")

		mixed = []*Article{{Slug: "old"}, {ID: own, Slug: "own"}}
		require.NoError(t, db.Clauses(update).Create(mixed).Error)
		assert.Equal(t, map[bool]objectid.ID{true: known}[hasReturning(db)], mixed[0].ID)

		maps := []map[string]any{{"slug": "old", "views": 1}, {"slug": "b", "views": 1}}
		require.NoError(t, db.Model(&Topic{}).Clauses(skip).Create(map[string]any{"name": "x"}).Error)
		require.NoError(t, db.Model(&Article{}).Clauses(update).Create(&maps).Error)
		assert.Equal(t, []any{nil, keysBySlug(t, db)["b"]}, []any{maps[0]["id"], maps[1]["id"]})

		omitted := Article{Slug: "old", Comments: make([]Comment, 1)}
		require.NoError(t, db.Omit("Comments").Clauses(skip).Create(&omitted).Error)
		assert.Zero(t, omitted.ID)

		// GORM counts a row whose Views is set, whether it was stored or not.
		preset := []Article{{Slug: "old", Views: 1}, {Slug: "d", Views: 1}}
		require.NoError(t, db.Clauses(skip).Create(&preset).Error)
		assert.Equal(t, []objectid.ID{{}, keysBySlug(t, db)["d"]}, []objectid.ID{preset[0].ID, preset[1].ID})

		// To MySQL, one updated row and one unchanged row make a full count.
		both := []Article{{Slug: "old", Title: "changed"}, {Slug: "d"}}
		require.NoError(t, db.Clauses(update).Create(&both).Error)
		assert.Equal(t, map[bool]objectid.ID{true: known}[hasReturning(db)], both[0].ID)

		taken := Article{Slug: "d"}
		takeKey := clause.OnConflict{Columns: []clause.Column{{Name: "slug"}}, DoUpdates: clause.AssignmentColumns([]string{"id"})}
		require.NoError(t, db.Clauses(takeKey).Create(&taken).Error)
		assert.Equal(t, keysBySlug(t, db)["d"], taken.ID, "the stored row took the new key")

		large := make([]Article, 250)
		for i := range large {
			large[i].Slug = strconv.Itoa(i)
		}
		large[150].Slug = "old"
		require.NoError(t, db.Clauses(skip).Create(&large).Error)
		stored := keysBySlug(t, db)
		for i, article := range large {
			assert.Equal(t, stored[strconv.Itoa(i)], article.ID, i)
		}

		// With no column to update, GORM skips the row instead.
		bare := []Article{{}}
		require.NoError(t, db.Select("ID").Clauses(clause.OnConflict{UpdateAll: true}).Create(&bare).Error)
		assert.Equal(t, hasReturning(db), bare[0].Views == 7)

		failed := Article{Slug: "old"}
		require.Error(t, db.Create(&failed).Error)
		assert.Zero(t, failed.ID)

		if hasReturning(db) {
			asked := []Article{{Slug: "old"}, {Slug: "c"}}
			require.NoError(t, db.Clauses(skip, clause.Returning{}).Create(&asked).Error)
			for _, article := range asked {
				assert.Equal(t, keysBySlug(t, db)[article.Slug], article.ID)
			}
		}

		require.NoError(t, db.Table("archive").AutoMigrate(&Topic{}))
		for _, into := range []*gorm.DB{db.Table("archive"), db.Clauses(clause.Insert{Table: clause.Table{Name: "archive"}})} {
			topic := Topic{Name: objectid.New().Hex()[4:]}
			require.NoError(t, into.Clauses(skip).Create(&topic).Error)
			assert.NotZero(t, topic.ID)
		}
	})
}

// GORM saves an associated row with a conflict clause of its own.
func TestGORMConflictsInAssociations(t *testing.T) {
	type Link struct {
		ID        objectid.ID `gorm:"size:24"`
		TopicName string      `gorm:"size:20"`
		Topic     Topic       `gorm:"foreignKey:TopicName;references:Name"`
	}
	onEachDatabase(t, append([]any{&Link{}}, articleModels...), func(t *testing.T, db, _ *gorm.DB) {
		onlyOldArticle(t, db)
		require.NoError(t, db.Create(&Topic{Name: "go"}).Error)
		for i, err := range []error{
			db.Create(&Article{Slug: "a", Topic: &Topic{Name: "go"}}).Error,
			db.Create(&Article{Slug: "a", Labels: []Topic{{Name: "new"}, {Name: "go"}}}).Error,
			db.Save(&Article{ID: known, Slug: "old", Topic: &Topic{Name: "go"}}).Error,
			db.Model(&Article{ID: known}).Association("Labels").Append(&Topic{Name: "go"}),
			gorm.G[Article](db).Create(t.Context(), &Article{Slug: "a", Topic: &Topic{Name: "go"}}),
		} {
			assert.ErrorContains(t, err, findFirst, i)
		}
		assertNoOrphans(t, db)
		assert.Len(t, keysBySlug(t, db), 1)
		assert.Len(t, all[Topic](t, db), 1)

		byName := Link{Topic: Topic{Name: "go"}}
		require.NoError(t, db.Create(&byName).Error, "this relation does not need the key")
		assert.Zero(t, byName.Topic.ID)

		shared := &Topic{Name: "shared"}
		require.NoError(t, db.Create([]*Article{{Slug: "a", Topic: shared}, {Slug: "b", Topic: shared}}).Error)
		assertNoOrphans(t, db)
	})
}

func TestGORMConflictsWithACompositeKey(t *testing.T) {
	type Reading struct {
		Tenant objectid.Binary `gorm:"primaryKey;size:12"`
		ID     objectid.ID     `gorm:"primaryKey;size:24"`
		Taken  time.Time       `gorm:"primaryKey;precision:3"`
		Name   string          `gorm:"size:20;uniqueIndex"`
	}
	onEachDatabase(t, []any{&Reading{}}, func(t *testing.T, db, _ *gorm.DB) {
		tenant, taken := objectid.Binary{ID: known}, time.Date(2024, 1, 31, 8, 0, 0, 123_456_789, time.UTC)
		require.NoError(t, db.Create(&Reading{Taken: taken, Name: "old"}).Error)
		batch := []Reading{{Taken: taken, Name: "old"}, {Taken: taken, Name: "a"}, {Tenant: tenant, Taken: taken, Name: "b"}}
		require.NoError(t, db.Clauses(clause.OnConflict{DoNothing: true}).Create(&batch).Error)
		assert.Equal(t, Reading{Taken: taken, Name: "old"}, batch[0])
		for _, made := range batch[1:] {
			stored := must(gorm.G[Reading](db).Where("name = ?", made.Name).First(t.Context()))(t)
			assert.Equal(t, []any{stored.Tenant, stored.ID}, []any{made.Tenant, made.ID})
		}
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
