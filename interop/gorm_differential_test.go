package interop

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/adapters/gormplugin"
)

// These tests run random creates with the plugin and with the hook.

var (
	skipIt   = clause.OnConflict{DoNothing: true}
	byName   = []clause.Column{{Name: "name"}}
	updateIt = clause.OnConflict{Columns: byName, DoUpdates: clause.AssignmentColumns([]string{"state"})}
)

// A maker draws rows from r. Each has a name of its own, unless it conflicts.
type maker struct {
	r         *rand.Rand
	names     int
	conflicts bool // whether some rows get the name "old"
}

func (m *maker) name() string {
	if m.conflicts && m.r.IntN(4) == 0 {
		return "old"
	}
	m.names++
	return "n" + strconv.Itoa(m.names)
}

// key is usually unset.
func (m *maker) key() objectid.ID {
	return oneOf(m.r, objectid.New(), objectid.ID{}, objectid.ID{}, objectid.ID{})
}

func (m *maker) customer() Customer { return Customer{objectid.Binary{ID: m.key()}, m.name()} }

func (m *maker) line() Line { return Line{ID: UserID(m.key()), Name: m.name()} }

func (m *maker) order() Order {
	order, customer := Order{ID: m.key(), Name: m.name()}, m.customer()
	order.Customer = oneOf(m.r, nil, &customer)
	order.Invoice = oneOf(m.r, nil, &Invoice{Name: m.name()})
	for range m.r.IntN(3) {
		order.Lines = append(order.Lines, m.line())
	}
	for range m.r.IntN(3) {
		order.Watchers = append(order.Watchers, m.customer())
	}
	return order
}

// A creation is the shape of one random program.
type creation struct {
	clause        clause.Expression // or nil
	rows          int
	call          string
	inTransaction bool
	session       gorm.Session
	omit          []string
}

func randomCreation(r *rand.Rand, db *gorm.DB) creation {
	ignore := map[string]clause.Expression{"mysql": clause.Insert{Modifier: "IGNORE"}, "sqlite": clause.Insert{Modifier: "OR IGNORE"}}
	return creation{
		clause: oneOf[clause.Expression](r, nil, nil, skipIt, ignore[db.Name()], updateIt,
			clause.OnConflict{UpdateAll: true}, clause.OnConflict{Columns: byName, DoNothing: true}),
		rows:          oneOf(r, 1, 1, 2, 3),
		call:          oneOf(r, "Create", "Create", "CreateInBatches", "generic", "Save", "FirstOrCreate", "Append", "Updates"),
		inTransaction: r.IntN(2) == 0,
		session:       gorm.Session{SkipDefaultTransaction: r.IntN(4) == 0, FullSaveAssociations: r.IntN(4) == 0},
		omit:          oneOf(r, nil, nil, []string{"Lines"}, []string{clause.Associations}),
	}
}

// exceptions states where the plugin asks for keys, apart from the plugin's code.
func (c creation) exceptions(db *gorm.DB) []exception {
	conflict, hasClause := c.clause.(clause.OnConflict)
	isUpsert := hasClause && !conflict.DoNothing || c.call == "Save" && c.rows > 1 && !hasClause
	switch {
	case c.call == "Append" || c.call == "Updates": // which use no clause
	case isUpsert && !hasReturning(db) && c.rows > 1 && c.call != "FirstOrCreate":
		return []exception{looksUp}
	case isUpsert && len(conflict.Columns) > 0:
		return []exception{returnsKey}
	}
	return usualExceptions(db)
}

func (c creation) run(r *trial, m *maker) {
	db := r.Session(&c.session)
	if c.inTransaction {
		db = db.Begin()
		defer func() { r.ok(db.Commit()) }()
	}
	var clauses []clause.Expression
	if c.clause != nil {
		clauses = append(clauses, c.clause)
	}
	orders := make([]Order, c.rows)
	for i := range orders {
		orders[i] = m.order()
	}
	first, all, set := &orders[0], any(&orders), db.Clauses(clauses...).Omit(c.omit...)
	if c.rows == 1 {
		all = first
	}

	switch c.call {
	case "Create":
		r.ok(set.Create(all))
	case "CreateInBatches":
		r.ok(set.CreateInBatches(&orders, 2))
	case "generic":
		r.check(gorm.G[Order](db, clauses...).CreateInBatches(r.t.Context(), &orders, 2))
	case "Save":
		r.ok(set.Save(all))
	case "FirstOrCreate":
		r.ok(set.FirstOrCreate(first, Order{Name: first.Name}))
	case "Append":
		line, customer := m.line(), m.customer()
		r.ok(db.Omit(clause.Associations).Create(first))
		first.Lines, first.Watchers = nil, nil
		r.check(db.Model(first).Association("Lines").Append(&line))
		r.check(db.Model(first).Association("Watchers").Append(&customer))
		r.note(line, customer)
	case "Updates":
		r.ok(db.Omit(clause.Associations).Create(first))
		r.ok(db.Updates(first))
	}
	r.note(orders)
}

func TestGORMCreatesAsTheHookDoes(t *testing.T) {
	onEachDatabase(t, orderModels, func(t *testing.T, _, bare *gorm.DB) {
		const programs = 200
		transcripts, exact := map[string]bool{}, 0
		for seed := range uint64(programs) {
			c := randomCreation(rand.New(rand.NewPCG(seed, 1)), bare)
			if len(c.exceptions(bare)) == 0 {
				exact++
			}
			t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
				program := func(r *trial) { c.run(r, &maker{r: rand.New(rand.NewPCG(seed, 2))}) }
				transcripts[requireSameAsHook(t, bare, program, c.exceptions(bare)...)] = true
			})
		}
		assert.Greater(t, len(transcripts), programs*3/4, "most programs must differ")
		if usualExceptions(bare) == nil {
			assert.Greater(t, exact, programs*3/4, "most programs must match with no exception")
		}
	})
}

// besideTheHook is the plugin under another name, so that hookKey does not stand aside.
type besideTheHook struct{ gormplugin.Plugin }

func (besideTheHook) Name() string { return "beside the hook" }

// This allows no exception, and each table has a row for the new ones to conflict with.
func TestGORMThePluginBesideTheHookChangesNoCreate(t *testing.T) {
	onEachDatabase(t, orderModels, func(t *testing.T, _, bare *gorm.DB) {
		const programs = 100
		conflicted, failed := 0, 0
		for seed := range uint64(programs) {
			program := func(r *trial) {
				r.ok(r.other.Create(family("old")))
				r.mayFail = true
				randomCreation(rand.New(rand.NewPCG(seed, 3)), bare).run(r, &maker{r: rand.New(rand.NewPCG(seed, 4)), conflicts: true})
			}
			want := transcript(t, bare, nil, program)
			require.Equal(t, want, transcript(t, bare, []gorm.Plugin{besideTheHook{}}, program), "seed %d", seed)
			if text := strings.Join(want, "\n"); strings.Contains(text, `"failed"`) {
				failed++
			} else if strings.Contains(text, "| old") {
				conflicted++
			}
		}
		assert.Greater(t, conflicted, programs/4, "many programs must get past a conflict")
		assert.Positive(t, failed, "and some must fail on one")
	})
}
