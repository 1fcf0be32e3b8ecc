package interop

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/objectid/objectid"
)

// These tests run random queries and writes with the plugin and without, and compare
// what they return and store. They create no rows, so a hook would change nothing.

// An Area may lie in another, so that one table serves every kind of join. K is its key's type.
type Area[K any] struct {
	ID       K `gorm:"size:24;autoIncrement:false"`
	Name     string
	ParentID *K `gorm:"size:24"`
	Parent   *Area[K]
	Children []Area[K] `gorm:"foreignKey:ParentID"`
}

func (Area[K]) TableName() string { return "areas" }

// areas is how many rows there are. It is also the length of a list that looks like a split key.
const areas = 12

// A program draws its steps from r, so that one seed gives the same program twice.
type program[K any] struct {
	t  *testing.T
	r  *rand.Rand
	db *gorm.DB

	key       func(i int) K
	condition func(p program[K], table string) (query any, args []any)
}

func (p program[K]) anyKey() K { return p.key(p.r.IntN(areas + 1)) } // one has no row

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// correctCondition returns a condition that GORM reads rightly for text and integer keys.
func correctCondition[K any](p program[K], table string) (any, []any) {
	key, other, list := p.anyKey(), p.anyKey(), make([]K, oneOf(p.r, 1, 2, areas))
	for i := range list {
		list[i] = p.anyKey()
	}
	conditions := [][]any{
		{&Area[K]{ID: key}}, {&Area[K]{ID: key, Name: "odd"}}, {&Area[K]{ID: key}, &Area[K]{ID: other}},
		{map[string]any{"id": key}}, {map[string]any{"id": list}}, {map[string]any{"id": key, "name": "even"}},
		{clause.Eq{Column: clause.Column{Table: table, Name: "id"}, Value: key}},
		{"? = ?", clause.Column{Table: table, Name: "id"}, key},
	}
	if table == "areas" { // GORM needs the model for these
		conditions = append(conditions, []any{key}, []any{list})
	}
	chosen := oneOf(p.r, conditions...)
	return chosen[0], chosen[1:]
}

// where adds some conditions to db. The table is clause.CurrentTable where there is no model.
func (p program[K]) where(db *gorm.DB, table string, mayNegate bool, depth int) *gorm.DB {
	for range 1 + p.r.IntN(3) {
		query, args := p.condition(p, table)
		switch choice := p.r.IntN(6); {
		case depth > 0 && choice == 0:
			query, args = p.where(p.db, table, mayNegate, depth-1), nil
		case depth > 0 && choice == 1:
			inner := p.where(p.db.Model(&Area[K]{}).Select("id"), "areas", true, depth-1)
			query, args = oneOf(p.r, "areas.id IN (?)", "areas.id NOT IN (?)"), []any{p.db.Table("(?) AS chosen", inner).Select("id")}
		}
		switch choice := p.r.IntN(4); {
		case choice == 0:
			db = db.Or(query, args...)
		case choice == 1 && mayNegate:
			db = db.Not(query, args...)
		default:
			db = db.Where(query, args...)
		}
	}
	return db
}

// errNoModel marks the error of a statement that has only a table's name.
var errNoModel = errors.New("with no model")

// run runs one statement, and returns its result.
func (p program[K]) run() (result any, err error) {
	const noModel = clause.CurrentTable
	ctx, model := p.t.Context(), func() *gorm.DB { return p.where(p.db.Model(&Area[K]{}), "areas", true, 2) }
	query, args := p.condition(p, "areas")
	onQuery, onArgs := p.condition(p, noModel)
	on := func(join gorm.JoinBuilder, joined, _ clause.Table) error {
		query, args := p.condition(p, joined.Name)
		join.Where(query, args...)
		return nil
	}
	var rows []Area[K]
	var names []string
	var count int64
	var done *gorm.DB
	switch p.r.IntN(16) {
	case 0:
		done = model().Order("id").Find(&rows)
	case 1:
		done = p.db.Order("id").Find(&rows, append([]any{query}, args...)...)
	case 2:
		done = model().Count(&count)
	case 3:
		done = model().Order("id").Scan(&rows)
	case 4:
		done = p.where(p.db.Table("areas"), noModel, true, 2).Order("id").Pluck("name", &names)
	case 5:
		done = p.db.Model(&Area[K]{}).Group("id").Having(query, args...).Order("id").Select("id").Find(&rows)
	case 6:
		done = p.db.InnerJoins("Parent", p.where(p.db, noModel, true, 0)).Order("areas.id").Find(&rows)
	case 7:
		done = p.db.Joins("Parent").InnerJoins("Parent.Parent", p.db.Where(onQuery, onArgs...)).Order("areas.id").Find(&rows)
	case 8:
		done = model().Preload("Parent", append([]any{query}, args...)...).Order("id").Find(&rows)
	case 9:
		done = model().Update("name", "changed")
	case 10:
		done = model().Delete(&Area[K]{})
	case 11:
		// With no model, a write under Not is refused: it may come from a list of Binary keys.
		done = p.where(p.db.Table("areas"), noModel, false, 2).Update("name", "changed")
	case 12:
		return gorm.G[Area[K]](p.db).Where(query, args...).Delete(ctx)
	case 13:
		return gorm.G[Area[K]](p.db).Joins(clause.Has("Parent"), on).Order("areas.id").Find(ctx)
	case 14:
		return gorm.G[Area[K]](p.db).Joins(clause.InnerJoin.AssociationFrom("Parent", gorm.G[Area[K]](p.db)).As("p"), on).Order("areas.id").Find(ctx)
	case 15:
		return gorm.G[Area[K]](p.db).Preload("Children", func(preload gorm.PreloadBuilder) error {
			preload.Where(query, args...).Order("id")
			return nil
		}).Order("id").Find(ctx)
	}
	if done.Error != nil && done.Statement.Schema == nil {
		return nil, fmt.Errorf("%w: %w", errNoModel, done.Error)
	}
	return []any{rows, names, count, done.RowsAffected}, done.Error
}

// outcome runs the program with a seed in a transaction that it rolls back. It returns
// the result and the table afterwards.
func (p program[K]) outcome(db *gorm.DB, seed uint64) (string, error) {
	p.r, p.db = rand.New(rand.NewPCG(seed, 0)), db.Begin()
	defer p.db.Rollback()
	result, err := p.run()
	if err != nil {
		return "", err
	}
	table := must(gorm.G[Area[K]](p.db).Order("id").Find(p.t.Context()))(p.t)
	return string(must(json.Marshal([]any{result, table}))(p.t)), nil
}

// withAreas runs test on each database, with a full table.
func withAreas[K any](t *testing.T, key func(int) K, test func(t *testing.T, db, bare *gorm.DB)) {
	onEachDatabase(t, []any{&Area[K]{}}, func(t *testing.T, db, bare *gorm.DB) {
		for i := range areas {
			parent := key(i / 2)
			require.NoError(t, bare.Create(&Area[K]{ID: key(i), Name: []string{"even", "odd"}[i%2], ParentID: &parent}).Error)
		}
		test(t, db, bare)
	})
}

const programs = 300

func checkSameWithThePlugin[K any](t *testing.T, key func(int) K) {
	withAreas(t, key, func(t *testing.T, db, bare *gorm.DB) {
		p, outcomes := program[K]{t: t, key: key, condition: correctCondition[K]}, map[string]bool{}
		for seed := range uint64(programs) {
			want, wantErr := p.outcome(bare, seed)
			got, err := p.outcome(db, seed)
			if errors.Is(err, errNoModel) && strings.Contains(err.Error(), "12 numbers") {
				require.IsType(t, uint8(0), key(0), "only a []uint8 looks like an ID's bytes")
				continue
			}
			require.Equal(t, fmt.Sprint(wantErr), fmt.Sprint(err), "seed %d", seed)
			require.Equal(t, want, got, "seed %d", seed)
			outcomes[want] = true
		}
		assert.Greater(t, len(outcomes), programs/3, "most programs must run, and differ")
	})
}

// nthID has a zero byte, and starts with no digit.
func nthID(i int) objectid.ID {
	id := known
	id[11] += byte(i)
	return id
}

func TestGORMCorrectProgramsBehaveTheSame(t *testing.T) {
	t.Run("ID", func(t *testing.T) { checkSameWithThePlugin(t, nthID) })
	t.Run("Of", func(t *testing.T) { checkSameWithThePlugin(t, func(i int) UserID { return UserID(nthID(i)) }) })
	t.Run("int", func(t *testing.T) { checkSameWithThePlugin(t, func(i int) int { return i + 1 }) })
	t.Run("uint8", func(t *testing.T) { checkSameWithThePlugin(t, func(i int) uint8 { return uint8(i + 1) }) })
}

func TestGORMInlineBinaryKeysMatchTheirOwnRows(t *testing.T) {
	type binaries = program[objectid.Binary]
	key := func(i int) objectid.Binary { return objectid.Binary{ID: nthID(i)} }
	withAreas(t, key, func(t *testing.T, db, bare *gorm.DB) {
		inline := binaries{t: t, key: key, condition: func(p binaries, _ string) (any, []any) { return p.anyKey(), nil }}
		named := binaries{t: t, key: key, condition: func(p binaries, table string) (any, []any) {
			return clause.Eq{Column: clause.Column{Table: table, Name: "id"}, Value: p.anyKey()}, nil
		}}
		refused, outcomes := 0, map[string]bool{}
		for seed := range uint64(programs) {
			want, wantErr := named.outcome(bare, seed)
			got, err := inline.outcome(db, seed)
			if strings.Contains(fmt.Sprint(err), `Where("id = ?", key)`) {
				refused++
				continue
			}
			require.Equal(t, fmt.Sprint(wantErr), fmt.Sprint(err), "seed %d", seed)
			require.Equal(t, want, got, "seed %d", seed)
			outcomes[want] = true
		}
		assert.Greater(t, len(outcomes), programs/3, "most programs must run, and differ")
		assert.Less(t, refused, programs/5, "only the programs with no model may be refused")
	})
}
