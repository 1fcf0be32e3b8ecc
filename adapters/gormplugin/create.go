package gormplugin

import (
	"errors"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/schema"

	"github.com/objectid/objectid"
)

// This is what happens to a create, in order:
//
//  1. fillMainKeys runs the BeforeCreate hooks, and fills the main key of each row.
//  2. GORM saves the rows that these belong to. Each is a create of its own.
//  3. insertRows fills any other parts of the key, runs the INSERT, and notes the keys
//     that it did not store. If another row needs one of those, the create fails.
//  4. GORM saves the other associated rows, runs the AfterCreate hooks, and commits.
//  5. finishSave unsets the noted keys.

var errNotStored = errors.New("gormplugin: a row was not inserted, and an associated row needs its key: " +
	"find the stored row first, as with FirstOrCreate, and set its key")

// fillMainKeys leaves the other parts of a composite key, such as a tenant, for the
// application's callbacks to set. It also leaves a main key that a relation claims.
func fillMainKeys(db *gorm.DB, runHooks func(*gorm.DB)) {
	runHooks(db)
	if model := db.Statement.Schema; model != nil && model.PrioritizedPrimaryField != nil && claimsOn(model.PrioritizedPrimaryField) == nil {
		s := saveOf(db.Statement)
		s.mainKey = model.PrioritizedPrimaryField
		s.fill(db, s.mainKey)
	}
}

func insertRows(db *gorm.DB, insert func(*gorm.DB)) {
	s := saveOf(db.Statement)
	if s.watch == nil { // surroundReplacement may have started one, before a replacement that calls us
		s.beforeInsert(db)
	}
	insert(db)
	s.afterInsert(db)
}

func (s *save) beforeInsert(db *gorm.DB) {
	if model := db.Statement.Schema; model != nil {
		for _, field := range model.PrimaryFields {
			if field != s.mainKey {
				s.fill(db, field)
			}
		}
	}

	for owner := s.owner; owner != nil && owner.stmt != nil; owner = owner.owner {
		owner.inCycle = owner.inCycle || owner.stmt.Table == s.stmt.Table
	}

	s.inserting = len(s.filled) > 0
	if s.inserting && mayConflict(s.stmt, s.filled) {
		s.watch = startWatch(db, s.filled)
	}
}

func (s *save) afterInsert(db *gorm.DB) {
	if !s.inserting {
		return
	}
	var lost []key
	var err error
	switch isCounted := s.watch != nil && s.watch.stop(db); {
	case db.Error != nil:
		lost = s.filled // so that a retry does not take them for the caller's keys
	case db.DryRun:
	case isCounted:
		lost, err = s.watch.findLost(db, s)
	case s.watch == nil && mayConflict(s.stmt, s.filled): // a replacement added the clause
		lost, _, err = lookUp(s.stmt, s.filled)
	}
	if db.Error == nil && slices.ContainsFunc(lost, s.isNeeded) {
		err = errNotStored
	}
	s.inserting, s.watch = false, nil
	_ = db.AddError(err)
	s.lost = append(s.lost, lost...)
}

// finishSave comes after every hook and callback, the owner's too. To GORM, a row with
// a zero key is no condition, so a hook that updated that row would update them all.
func finishSave(db *gorm.DB) {
	s := saveOf(db.Statement)
	s.stmt = nil
	if s.owner != nil {
		s.owner.lost = append(s.owner.lost, s.lost...)
		return
	}
	for _, k := range s.lost {
		if k.isIntact() {
			k.set(nil)
		}
	}
}

// A save is what the callbacks know of one create or update. It is kept in the
// statement's settings, which GORM copies to the statements that save associated rows.
type save struct {
	stmt    *gorm.Statement // nil once it has finished
	owner   *save           // the save whose associated rows these are, or nil
	mainKey *schema.Field   // set if fillMainKeys has filled it
	inCycle bool            // whether step 2 wrote to this table, and so may have stored these very rows
	filled  []key
	lost    []key // the filled keys that no stored row has, with those of associated rows

	inserting bool   // set from beforeInsert to afterInsert, if any key was filled
	watch     *watch // set meanwhile, if the INSERT may conflict
}

const saveSetting = "objectid:save"

// saveOf returns the save of stmt, which the first call begins.
func saveOf(stmt *gorm.Statement) *save {
	setting, _ := stmt.Settings.Load(saveSetting)
	latest, _ := setting.(*save)
	if latest != nil && latest.stmt == stmt {
		return latest
	}
	s := &save{stmt: stmt}
	if latest != nil && latest.stmt != nil {
		s.owner = latest
	}
	stmt.Settings.Store(saveSetting, s)
	return s
}

// fill puts a new ID in each row where field is unset, if that field is ours to fill.
func (s *save) fill(db *gorm.DB, field *schema.Field) {
	if db.Error != nil || !holdsID(field) || !isInserted(s.stmt, field) || isForeignKey(field) {
		return
	}
	rows := rowsOf(s.stmt.ReflectValue)
	s.filled = slices.Grow(s.filled, len(rows))
	for _, row := range rows {
		if k := (key{ctx: s.stmt.Context, field: field, row: row}); k.get() == nil {
			k.value = storedAs(field, objectid.New())
			if !k.set(k.value) {
				_ = db.AddError(gorm.ErrInvalidValue)
				return
			}
			s.filled = append(s.filled, k)
		}
	}
}

// isNeeded reports whether GORM is about to copy k into another row.
func (s *save) isNeeded(k key) bool {
	return k.isIntact() && (hasDependants(s.stmt, k) || s.owner != nil && isReferredTo(s.owner.stmt, k))
}
