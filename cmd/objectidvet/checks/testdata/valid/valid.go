package valid

import (
	"database/sql"

	"fixtures/other"
	"github.com/objectid/objectid"
)

type (
	optional = objectid.NullOf[other.User]
	Task     struct{ Assignee, Reviewer optional }
	Wrapper  struct{ objectid.NullID }
)

var atStart = objectid.NullID{ID: objectid.New()} // want `write objectid.New\(\).OrNull\(\)$`

func literals(u other.UserID, id *objectid.ID) {
	_ = objectid.NullOf[other.User]{ID: u} // want `^Valid is not set, so this ID is stored as null; write u.OrNull\(\)$`
	_ = &objectid.NullID{ID: *id}          // want `write id.OrNull\(\)$`
	_ = []optional{{ID: u}, u.OrNull()}    // want `stored as null`
	_ = Task{
		Assignee: optional{ID: u}, // want `stored as null`
		Reviewer: optional{ID: u, Valid: true},
	}
}

func assignments(task *Task, w Wrapper, u other.UserID) (err error) {
	task.Assignee.ID = u // want `^Valid is not set, so this ID is stored as null; write task.Assignee = u.OrNull\(\)$`
	task.Reviewer.Valid = true
	w.ID, err = objectid.Parse("") // want `write w.Valid = true too$`
	return err
}

type Ref *Wrapper

func pointers(ref Ref, set, unset *objectid.NullID, id objectid.ID) {
	ref.ID = id   // want `write ref.Valid = true too$`
	unset.ID = id // want `write unset.Valid = true too$`
	*set = objectid.NullID{ID: id}
	set.Valid = true
}

func sameName(one, two []optional, u other.UserID) {
	for _, n := range one {
		_ = n.Valid
	}
	for _, n := range two {
		n.ID = u // want `stored as null`
	}
}

func sets(task *Task, u other.UserID) {
	task.Assignee.ID, task.Assignee.Valid = u, true

	late := &optional{ID: u}
	late.Valid = !u.IsZero()

	var early = optional{Valid: true}
	early.ID = u
}

func tests(task *Task, u other.UserID) {
	if task.Assignee.Valid && !task.Reviewer.IsZero() {
		task.Assignee.ID, task.Reviewer.ID = u, u
	}
}

func others(n objectid.NullID, b objectid.Binary, id objectid.ID) {
	id, b.ID = n.ID, id
	_ = map[objectid.ID]objectid.ID{n.ID: n.ID}
	_ = []any{objectid.NullID{}, objectid.Binary{ID: id}, sql.Null[objectid.ID]{V: id}, struct{ ID objectid.ID }{ID: id}}
}
