package interop

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/objectid/objectid"
)

// The recipes of docs/requests.md, which requests_test.go runs.

type TaskID = objectid.Of[Task]

type Task struct {
	ID       TaskID                `json:"id" bson:"_id"`
	Author   objectid.Of[User]     `json:"author"`
	Assignee objectid.NullOf[User] `json:"assignee"`
}

func readPath(r *http.Request) (TaskID, error) {
	return objectid.ParseOf[Task](r.PathValue("id"))
}

func readTask(r *http.Request) (task Task, err error) {
	if err := json.NewDecoder(r.Body).Decode(&task); err != nil {
		return Task{}, err
	}
	if task.Author.IsZero() {
		return Task{}, errors.New("author: an ID is required")
	}
	task.ID = objectid.NewOf[Task]() // in the place of any that the client sent
	return task, checkAssignee(task.Assignee)
}

func checkAssignee(assignee objectid.NullOf[User]) error {
	if assignee.Valid && assignee.ID.IsZero() {
		return errors.New("assignee: the zero ID is not allowed; send null instead")
	}
	return nil
}

func readBodyList(r *http.Request) ([]TaskID, error) {
	var body struct{ IDs []TaskID }
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(body.IDs, TaskID.IsZero); i >= 0 {
		return nil, fmt.Errorf("ids[%d]: an ID is required", i)
	}
	return body.IDs, nil
}

func readQueryList(r *http.Request) (ids []TaskID, err error) {
	for _, list := range r.URL.Query()["ids"] {
		for text := range strings.SplitSeq(list, ",") {
			id, err := objectid.ParseOf[Task](text)
			if err != nil {
				return nil, fmt.Errorf("ids[%d]: %w", len(ids), err)
			} else if id.IsZero() {
				return nil, fmt.Errorf("ids[%d]: an ID is required", len(ids))
			}
			ids = append(ids, id)
		}
	}
	return ids, nil
}

func readPatch(r *http.Request) (assignee objectid.NullOf[User], sent bool, err error) {
	var body struct{ Assignee json.RawMessage }
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil || body.Assignee == nil {
		return assignee, false, err
	}
	if err := json.Unmarshal(body.Assignee, &assignee); err != nil {
		return assignee, false, fmt.Errorf("assignee: %w", err)
	}
	return assignee, true, checkAssignee(assignee)
}

func readFilter(r *http.Request) (all bool, assignee objectid.NullOf[User], err error) {
	text := r.URL.Query().Get("assignee")
	if text != "none" {
		err = assignee.UnmarshalParam(text)
	}
	return text == "", assignee, err
}

const taskPage = `{{if .Assignee.Valid}}for {{.Assignee}}{{else}}not assigned{{end}}`
