package interop

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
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
	skipIt    = clause.OnConflict{DoNothing: true}
	byName    = []clause.Column{{Name: "name"}}
	updateIt  = clause.OnConflict{Columns: byName, DoUpdates: clause.AssignmentColumns([]string{"state"})}
	returnKey = clause.Returning{Columns: []clause.Column{{Name: "id"}}}

	randomCreates = flag.Uint64("creates", 100, "how many random GORM programs of each kind to run")
)

// A maker draws rows from r.
type maker struct {
	r         *rand.Rand
	conflicts bool // whether some rows get the name "old", which each table has
	setsKeys  bool // whether some rows come with a key
	names     int
	ranks     []int     // of the badges so far
	customer  *Customer // the latest, which the next order may share
}

func (m *maker) name() string {
	if m.conflicts && m.r.IntN(6) == 0 {
		return "old"
	}
	m.names++
	return "n" + strconv.Itoa(m.names)
}

func (m *maker) key() (id objectid.ID) {
	if m.setsKeys && m.r.IntN(3) == 0 {
		return objectid.New()
	}
	return id
}

func (m *maker) watcher() Customer {
	if m.setsKeys && m.r.IntN(4) == 0 {
		return oldCustomer
	}
	return Customer{objectid.Binary{ID: m.key()}, m.name()}
}

func (m *maker) line() Line {
	return Line{ID: UserID(m.key()), Name: m.name(), Remarks: make([]Remark, oneOf(m.r, 0, 0, 0, 0, 0, 1))}
}

func (m *maker) order() Order {
	order, customer := Order{ID: m.key(), Name: m.name()}, m.watcher()
	m.customer = oneOf(m.r, nil, &customer, m.customer)
	order.Customer = m.customer
	order.Invoice = oneOf(m.r, nil, &Invoice{Name: m.name()})
	for range m.r.IntN(3) {
		order.Lines = append(order.Lines, m.line())
	}
	for range m.r.IntN(3) {
		order.Watchers = append(order.Watchers, m.watcher())
	}
	for range oneOf(m.r, 0, 0, 0, 0, 0, 2) {
		badge := Badge{m.key(), m.name(), oneOf(m.r, 0, 0, 0, 1)}
		order.Badges, m.ranks = append(order.Badges, badge), append(m.ranks, badge.Rank)
	}
	return order
}

// withoutMisreadRanks clears what the hook is no oracle for. If only some ranks are set, GORM
// reads one badge's rank back into another. The plugin's own tests check that it does not.
func (m *maker) withoutMisreadRanks(orders []Order) []Order {
	if slices.Contains(m.ranks, 0) && slices.Contains(m.ranks, 1) {
		for _, order := range orders {
			for i := range order.Badges {
				order.Badges[i].Rank = 0
			}
		}
	}
	return orders
}

func (m *maker) clauses(db *gorm.DB) []clause.Expression {
	never := updateIt
	never.Where.Exprs = []clause.Expression{clause.Expr{SQL: "1 = 0"}}
	ignore := map[string]string{"mysql": "IGNORE", "sqlite": "OR IGNORE"}[db.Name()]
	return oneOf[[]clause.Expression](m.r, nil, nil, nil, nil,
		[]clause.Expression{skipIt}, []clause.Expression{skipIt, returnKey}, []clause.Expression{clause.Insert{Modifier: ignore}},
		[]clause.Expression{clause.OnConflict{Columns: byName, DoNothing: true}}, []clause.Expression{clause.OnConflict{UpdateAll: true}},
		[]clause.Expression{updateIt}, []clause.Expression{updateIt, returnKey}, []clause.Expression{never, returnKey},
		[]clause.Expression{oneOf(m.r, upsertsOn(db, "orders")...)}, []clause.Expression{oneOf(m.r, upsertsOn(db, "orders")...), returnKey})
}

// upsertsOn returns the forms that db has for an upsert on a table's unique name.
func upsertsOn(db *gorm.DB, table string) []clause.OnConflict {
	setName := clause.AssignmentColumns([]string{"name"})
	if db.Name() == "sqlite" {
		return []clause.OnConflict{{Columns: byName, DoUpdates: setName}, {DoUpdates: setName}}
	}
	constraint := table + "_name_key"
	forms := []clause.OnConflict{
		{Columns: byName, DoUpdates: setName}, {OnConstraint: constraint, DoUpdates: setName}, {OnConstraint: constraint, UpdateAll: true},
	}
	if db.Name() == "mysql" {
		forms = append(forms, clause.OnConflict{DoUpdates: setName})
	}
	return forms
}

// nameConstraints adds the constraints that upsertsOn names. GORM's uniqueIndex makes only an index.
func nameConstraints(t *testing.T, db *gorm.DB) {
	if db.Name() != "postgres" {
		return
	}
	for _, table := range []string{"orders", "customers", "order_lines", "badges"} {
		require.NoError(t, db.Exec("ALTER TABLE "+table+" ADD UNIQUE (name)").Error)
	}
}

// hookClause sometimes makes the hook of an associated model add a conflict clause.
func (m *maker) hookClause(db *gorm.DB) (_ *gorm.DB, mayBeRefused bool) {
	if m.r.IntN(3) > 0 {
		return db, false
	}
	table, upsert := oneOf(m.r, "customers", "order_lines", "badges"), m.r.IntN(2) == 0
	conflict := oneOf(m.r, skipIt, clause.OnConflict{UpdateAll: true})
	if upsert {
		conflict = oneOf(m.r, upsertsOn(db, table)...)
	}
	return db.WithContext(context.WithValue(db.Statement.Context, clauseFor(table), conflict)), upsert
}

// canHideAConflict reports whether the plugin's README lets it refuse a caller's clause unrun.
func canHideAConflict(db *gorm.DB, clauses []clause.Expression) bool {
	if len(clauses) == 0 {
		return false
	}
	conflict, isConflict := clauses[0].(clause.OnConflict)
	returnsKey := len(clauses) > 1 && hasReturning(db)
	isOnKey := conflict.UpdateAll && conflict.OnConstraint == "" && db.Name() != "mysql"
	if conflict.DoNothing {
		return returnsKey
	}
	return isConflict && !isOnKey && !returnsKey
}

const refusableClause = "the program has a conflict clause that may be refused"

// create makes one random call, and returns its error.
func (m *maker) create(r *trial, db *gorm.DB) error {
	orders := make([]Order, oneOf(m.r, 1, 1, 2, 3))
	for i := range orders {
		orders[i] = m.order()
	}
	defer func() { r.note(m.withoutMisreadRanks(orders)) }()
	db, hookUpserts := m.hookClause(db)
	clauses, omit := m.clauses(db), oneOf(m.r, nil, nil, []string{"Lines"}, []string{clause.Associations})
	first, all, set := &orders[0], any(&orders), db.Clauses(clauses...).Omit(omit...)
	if len(orders) == 1 {
		all = first
	}

	if hookUpserts || canHideAConflict(db, clauses) {
		defer r.note(refusableClause)
	}

	var done *gorm.DB
	switch call := oneOf(m.r, "Create", "Create", "CreateInBatches", "generic", "Save", "FirstOrCreate", "Append", "Updates"); call {
	case "Create":
		done = set.Create(all)
	case "CreateInBatches":
		done = set.CreateInBatches(&orders, 2)
	case "generic":
		return gorm.G[Order](db, clauses...).CreateInBatches(db.Statement.Context, &orders, 2)
	case "Save":
		done = set.Save(all)
	case "FirstOrCreate":
		done = set.FirstOrCreate(first, Order{Name: first.Name})
	default:
		if err := db.Omit(clause.Associations).Create(first).Error; err != nil {
			return err
		}
		if call == "Append" {
			line, watcher := m.line(), m.watcher()
			first.Lines, first.Watchers = nil, nil
			if err := db.Model(first).Association("Lines").Append(&line); err != nil {
				return err
			}
			return db.Model(first).Association("Watchers").Append(&watcher)
		}
		done = db.Updates(first)
	}
	r.note(done.RowsAffected)
	return done.Error
}

var oldCustomer = Customer{objectid.Binary{ID: known}, "old"}

// randomProgram returns the program of a seed. It commits whatever a failed call has left.
func randomProgram(seed uint64, conflicts, setsKeys bool) func(*trial) {
	return func(r *trial) {
		customer := oldCustomer
		old := Order{Name: "old", Customer: &customer, Lines: []Line{{Name: "old"}}, Badges: []Badge{{Name: "old"}}}
		require.NoError(r.t, r.other.Create(&old).Error)
		m := &maker{r: rand.New(rand.NewPCG(seed, 1)), conflicts: conflicts, setsKeys: setsKeys}
		db := r.Session(&gorm.Session{SkipDefaultTransaction: m.r.IntN(4) == 0, FullSaveAssociations: m.r.IntN(6) == 0})
		if m.r.IntN(2) == 0 {
			db = db.Begin()
			defer func() { r.note(db.Commit().Error == nil) }()
		}
		r.note(fmt.Sprint(m.create(r, db)))
	}
}

var (
	pluginRefusal = regexp.MustCompile(`gormplugin: the key \w+\.ID is needed by other rows`)
	orderInsert   = regexp.MustCompile(`^INSERT .*INTO .orders.`)
)

// beforeRefusal returns the lines of a transcript before the plugin stopped the program, if it did.
func beforeRefusal(lines []string) ([]string, bool) {
	if !slices.ContainsFunc(lines, pluginRefusal.MatchString) {
		return lines, false
	}
	// The program notes nothing until its call has ended.
	isAfter := func(line string) bool { return strings.HasPrefix(line, "ROLLBACK") || strings.HasPrefix(line, "saw") }
	return lines[:slices.IndexFunc(lines, isAfter)], true
}

// With -v, this prints how many programs the plugin refuses, and how many leave an orphan.
func TestGORMCreatesAsTheHookDoesOrRefuses(t *testing.T) {
	onEachDatabase(t, orderModels, func(t *testing.T, _, bare *gorm.DB) {
		nameConstraints(t, bare)
		for _, kind := range []struct {
			name                string
			conflicts, setsKeys bool
		}{
			{"no conflicts", false, true},
			{"conflicts, every key filled", true, false},
			{"conflicts, some keys set", true, true},
		} {
			var refused, orphaned, orphanedByHook int
			for seed := range *randomCreates {
				program := randomProgram(seed, kind.conflicts, kind.setsKeys)
				want := transcript(t, bare, nil, program)
				leftByHook, hasClause := orphans(t, bare), strings.Contains(strings.Join(want, ""), refusableClause)
				got, isRefused := beforeRefusal(transcript(t, bare, []gorm.Plugin{gormplugin.Plugin{}}, program))
				left := orphans(t, bare)
				orphaned, orphanedByHook = orphaned+min(1, left), orphanedByHook+min(1, leftByHook)
				if isRefused {
					refused, want = refused+1, want[:min(len(want), len(got))]
				}
				require.Equal(t, want, got, "%s, seed %d", kind.name, seed)
				require.True(t, !isRefused || kind.conflicts || hasClause, "%s, seed %d was refused", kind.name, seed)
				// Save inserts the children of a row that came with its key before that row. A refusal
				// between the two leaves them for a rollback, which these programs do not make.
				needsRollback := isRefused && kind.setsKeys && !slices.ContainsFunc(got, orderInsert.MatchString)
				require.True(t, left <= leftByHook || needsRollback, "%s, seed %d left more orphans than the hook", kind.name, seed)
				require.True(t, left == 0 || kind.setsKeys || bare.Name() == "mysql", "%s, seed %d left an orphan", kind.name, seed)
			}
			t.Logf("%s: refused %d of %d; orphans after %d, and with the hook after %d", kind.name, refused, *randomCreates, orphaned, orphanedByHook)
			assert.Less(t, refused, int(*randomCreates)*2/3, "many programs must be compared to their end")
			if kind.conflicts {
				assert.Less(t, orphaned, orphanedByHook)
			}
		}
	})
}

// besideTheHook is the plugin under another name, so that hookKey does not stand aside.
type besideTheHook struct{ gormplugin.Plugin }

func (besideTheHook) Name() string { return "beside the hook" }

func TestGORMThePluginBesideTheHookChangesNoCreate(t *testing.T) {
	onEachDatabase(t, orderModels, func(t *testing.T, _, bare *gorm.DB) {
		nameConstraints(t, bare)
		for seed := range *randomCreates / 2 {
			program := randomProgram(seed, true, true)
			require.Equal(t, transcript(t, bare, nil, program), transcript(t, bare, []gorm.Plugin{besideTheHook{}}, program), "seed %d", seed)
		}
	})
}

// These tests save new rows that point at each other. GORM can then insert one row twice.

type (
	Guild struct {
		ID      objectid.ID `gorm:"size:24"`
		Fellows []*Fellow
	}
	Fellow struct {
		ID       objectid.ID  `gorm:"size:24"`
		Name     *string      `gorm:"size:20;uniqueIndex"`
		GuildID  *objectid.ID `gorm:"size:24"`
		Guild    *Guild
		MentorID *objectid.ID `gorm:"size:24"`
		Mentor   *Fellow
		Friends  []*Fellow `gorm:"many2many:friendships"`
	}
)

var guildModels = []any{&Guild{}, &Fellow{}}

func (g *Guild) BeforeCreate(tx *gorm.DB) error  { return hookKey(tx, &g.ID) }
func (f *Fellow) BeforeCreate(tx *gorm.DB) error { return hookKey(tx, &f.ID) }

func TestGORMSavesARowBesideOneThatPointsAtIt(t *testing.T) {
	onEachDatabase(t, guildModels, func(t *testing.T, db, _ *gorm.DB) {
		name := "Ada"
		mentor := &Fellow{Name: &name}
		require.NoError(t, db.Save([]*Fellow{mentor, {Mentor: mentor}}).Error)
		assert.Equal(t, 1, countRows(t, db, "fellows WHERE mentor_id IN (SELECT id FROM fellows)"))

		namesake := &Fellow{Name: &name}
		assert.ErrorContains(t, db.Save([]*Fellow{namesake, {Mentor: namesake}}).Error, notInserted)
		assert.Equal(t, 2, countRows(t, db, "fellows"))
	})
}

func randomFellows(r *rand.Rand) []*Fellow {
	guilds, fellows := []*Guild{{}, {}}, []*Fellow{{}, {}, {}}[:1+r.IntN(3)]
	for _, fellow := range fellows {
		guild := oneOf(r, guilds...)
		fellow.Guild, fellow.Mentor = oneOf(r, guild, guild, nil), oneOf(r, nil, nil, oneOf(r, fellows...))
		if r.IntN(3) > 0 {
			guild.Fellows = append(guild.Fellows, fellow)
		}
		for _, other := range fellows {
			if r.IntN(3) == 0 {
				fellow.Friends = append(fellow.Friends, other)
			}
		}
	}
	return fellows
}

func TestGORMSavesAnyGraphAsTheHookDoes(t *testing.T) {
	onEachDatabase(t, guildModels, func(t *testing.T, _, bare *gorm.DB) {
		stored := 0
		for seed := range *randomCreates {
			requireSameAsHook(t, bare, func(r *trial) {
				random := rand.New(rand.NewPCG(seed, 1))
				fellows := randomFellows(random)
				save := oneOf(random,
					func() *gorm.DB { return r.Save(fellows) },
					func() *gorm.DB { return r.Create(fellows[0]) },
					func() *gorm.DB { return r.Create(&Guild{Fellows: fellows}) })
				r.note(save().Error == nil)
			})
			stored += min(1, countRows(t, bare, "fellows"))
		}
		assert.Greater(t, stored, int(*randomCreates)/2, "most saves must succeed")
	})
}
