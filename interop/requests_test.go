package interop

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/objectid/objectid"
)

// The recipes of docs/requests.md.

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

// The tests.

// A taskStore runs the queries that docs/requests.md gives.
type taskStore struct {
	create func(Task)
	assign func(TaskID, NullUserID)
	list   func([]TaskID) []Task
	filter func(all bool, assignee NullUserID) []Task
}

func postgresTasks(t *testing.T) taskStore {
	conn := must(pgx.Connect(t.Context(), address(t, postgresVariable)))(t)
	t.Cleanup(func() { assert.NoError(t, conn.Close(context.Background())) })
	exec := func(query string, args ...any) { must(conn.Exec(t.Context(), query, args...))(t) }
	find := func(where string, args ...any) []Task {
		rows := must(conn.Query(t.Context(), "SELECT * FROM tasks WHERE "+where+" ORDER BY id", args...))(t)
		return must(pgx.CollectRows(rows, pgx.RowToStructByPos[Task]))(t)
	}
	filter := strings.TrimPrefix(codeBlocks(t, "../docs/requests.md", "sql")[0], "SELECT * FROM tasks WHERE ")
	exec(`CREATE TEMPORARY TABLE tasks (id text COLLATE "C" PRIMARY KEY, author text NOT NULL, assignee text)`)
	return taskStore{
		create: func(k Task) { exec("INSERT INTO tasks VALUES ($1, $2, $3)", k.ID, k.Author, k.Assignee) },
		assign: func(id TaskID, to NullUserID) { exec("UPDATE tasks SET assignee = $1 WHERE id = $2", to, id) },
		list:   func(ids []TaskID) []Task { return find("id = ANY($1)", ids) },
		filter: func(all bool, who NullUserID) []Task { return find(filter, all, who) },
	}
}

func mongoTasks(t *testing.T) taskStore {
	tasks := collection(t)
	find := func(filter bson.M) []Task {
		found := []Task{}
		cursor := must(tasks.Find(t.Context(), filter, options.Find().SetSort(bson.M{"_id": 1})))(t)
		require.NoError(t, cursor.All(t.Context(), &found))
		return found
	}
	_, err := tasks.Find(t.Context(), bson.M{"_id": bson.M{"$in": []TaskID(nil)}})
	require.ErrorContains(t, err, "needs an array", "the trap: a nil list")
	return taskStore{
		create: func(k Task) { must(tasks.InsertOne(t.Context(), k))(t) },
		assign: func(id TaskID, assignee NullUserID) {
			must(tasks.UpdateByID(t.Context(), id, bson.M{"$set": bson.M{"assignee": assignee}}))(t)
		},
		list: func(ids []TaskID) []Task { return find(bson.M{"_id": bson.M{"$in": append([]TaskID{}, ids...)}}) },
		filter: func(all bool, assignee NullUserID) []Task {
			if all {
				return find(bson.M{})
			}
			return find(bson.M{"assignee": assignee})
		},
	}
}

// refused answers 400 and names the cause, if there is an error.
func refused(w http.ResponseWriter, err error) bool {
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
	}
	return err != nil
}

// route answers with the tasks that do returns for what read accepts.
func route[T any](read func(*http.Request) (T, error), do func(T) []Task) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if input, err := read(r); !refused(w, err) {
			_ = json.NewEncoder(w).Encode(do(input))
		}
	}
}

func taskServer(store taskStore) http.Handler {
	mux := http.NewServeMux()
	get := func(id TaskID) []Task { return store.list([]TaskID{id}) }
	mux.Handle("GET /tasks/{id}", route(readPath, get))
	mux.Handle("POST /tasks", route(readTask, func(task Task) []Task {
		store.create(task)
		return get(task.ID)
	}))
	mux.Handle("POST /list", route(readBodyList, store.list))
	mux.Handle("GET /list", route(readQueryList, store.list))
	mux.HandleFunc("GET /tasks", func(w http.ResponseWriter, r *http.Request) {
		if all, assignee, err := readFilter(r); !refused(w, err) {
			_ = json.NewEncoder(w).Encode(store.filter(all, assignee))
		}
	})
	mux.HandleFunc("PATCH /tasks/{id}", func(w http.ResponseWriter, r *http.Request) {
		id, pathErr := readPath(r)
		assignee, sent, err := readPatch(r)
		if refused(w, pathErr) || refused(w, err) {
			return
		}
		if sent {
			store.assign(id, assignee)
		}
		_ = json.NewEncoder(w).Encode(get(id))
	})
	return mux
}

func TestRequestsOnPostgreSQL(t *testing.T) { checkRequests(t, postgresTasks(t)) }
func TestRequestsOnMongoDB(t *testing.T)    { checkRequests(t, mongoTasks(t)) }

// In a request, # stands for a known ID, and ~ for 24 zeros.
func checkRequests(t *testing.T, store taskStore) {
	server, spell := taskServer(store), strings.NewReplacer("#", known.Hex(), "~", objectid.ID{}.Hex())
	send := func(request string) *httptest.ResponseRecorder {
		parts, response := strings.SplitN(spell.Replace(request)+" ", " ", 3), httptest.NewRecorder()
		server.ServeHTTP(response, httptest.NewRequest(parts[0], parts[1], strings.NewReader(parts[2])))
		return response
	}
	tasks := func(format string, args ...any) (found []Task) {
		response := send(fmt.Sprintf(format, args...))
		require.Equal(t, http.StatusOK, response.Code, "%s: %s", format, response.Body)
		require.NoError(t, json.Unmarshal(response.Body.Bytes(), &found))
		return found
	}

	a := tasks(`POST /tasks {"id":"#","author":"#","assignee":"#"}`)[0]
	b := tasks(`POST /tasks {"author":"#"}`)[0]
	c := tasks(`POST /tasks {"author":"#","assignee":null}`)[0]
	assert.Equal(t, []Task{{a.ID, UserID(known), validUser(known)}, {ID: b.ID, Author: UserID(known)}}, []Task{a, b})
	assert.NotEqual(t, known, a.ID.ID())

	for request, cause := range map[string]string{
		`GET /tasks/12`:                             "2 hex digits",
		`POST /tasks {}`:                            "author: an ID is required",
		`POST /tasks {"author":""}`:                 "author: an ID is required",
		`POST /tasks {"author":null}`:               "author: an ID is required",
		`POST /tasks {"author":"~"}`:                "author: an ID is required",
		`POST /tasks {"author":"#","assignee":"1"}`: "1 hex digit",
		`POST /tasks {"author":"#","assignee":"~"}`: "assignee: the zero ID",
		`POST /list {"ids":["#",null]}`:             "ids[1]",
		`POST /list {"ids":[""]}`:                   "ids[0]",
		`POST /list {"ids":[12]}`:                   "wrong JSON type",
		`GET /list?ids=#,`:                          "ids[1]",
		`GET /list?ids=#&ids=#,null`:                "ids[2]",
		`GET /list?ids=~`:                           "ids[0]",
		`GET /tasks?assignee=12`:                    "2 hex digits",
		`PATCH /tasks/@ {"assignee":"12"}`:          "assignee: ",
		`PATCH /tasks/@ {"assignee":"~"}`:           "assignee: the zero ID",
		`PATCH /tasks/@ {"assignee":`:               "EOF",
	} {
		response := send(strings.Replace(request, "@", a.ID.Hex(), 1))
		assert.Equal(t, http.StatusBadRequest, response.Code, request)
		assert.Contains(t, response.Body.String(), cause, request)
	}

	// The first of these also shows that no refused request stored anything.
	assert.Equal(t, []Task{a, b, c}, tasks("GET /tasks"))
	assert.Equal(t, []Task{a, b, c}, tasks("GET /tasks?assignee="))
	assert.Equal(t, []Task{b, c}, tasks("GET /tasks?assignee=none"))
	assert.Equal(t, []Task{a}, tasks("GET /tasks?assignee=#"))

	assert.Equal(t, []Task{b}, tasks("GET /tasks/%v", b.ID))
	assert.Equal(t, []Task{a, c}, tasks("GET /list?ids=%v,#&ids=%v", c.ID, a.ID))
	assert.Equal(t, []Task{a, c}, tasks(`POST /list {"ids":["%v","%v"]}`, c.ID, a.ID))
	assert.Empty(t, tasks("GET /list"))

	for _, step := range []struct {
		body string
		want NullUserID
	}{
		{`{}`, validUser(known)}, {`{"assignee":null}`, NullUserID{}}, {`{}`, NullUserID{}},
		{`{"assignee":"#"}`, validUser(known)}, {`{"assignee":""}`, NullUserID{}},
	} {
		assert.Equal(t, []Task{{a.ID, a.Author, step.want}}, tasks("PATCH /tasks/%v %s", a.ID, step.body), step.body)
	}
}

func TestAnOptionalIDInATemplate(t *testing.T) {
	render := func(page string, task Task) string {
		var out strings.Builder
		require.NoError(t, must(template.New("").Parse(page))(t).Execute(&out, task))
		return out.String()
	}
	assert.Equal(t, "for "+known.Hex(), render(taskPage, Task{Assignee: validUser(known)}))
	assert.Equal(t, "not assigned", render(taskPage, Task{}))
	assert.Equal(t, "always", render("{{if .Assignee}}always{{end}}", Task{}))
}

func TestTwoIDTypesInATemplate(t *testing.T) {
	page := must(template.New("").Parse("{{eq .Author .Viewer}} {{eq .Author.String .Viewer.String}}"))(t)
	var out strings.Builder
	require.NoError(t, page.Execute(&out, map[string]any{"Author": UserID(known), "Viewer": known}))
	assert.Equal(t, "false true", out.String(), "the docs warn of the first")
}
