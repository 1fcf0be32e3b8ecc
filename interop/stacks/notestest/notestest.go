// Package notestest checks a notes service from outside.
package notestest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/interop/stacks/notes"
)

// A Client makes a service's four calls. It passes IDs on as they are, and an answer
// is JSON. ok is false if the service refused the input.
type Client struct {
	Create func(parent, author, editor string) (answer string, ok bool) // each is a JSON value
	Get    func(id string) (answer string, ok bool)
	List   func(ids ...string) (answer string, ok bool)
	Page   func(after string) (answer string, ok bool) // "" for the first page
}

const known = "4e71009ce0395a172f000001"

// Check runs an empty service through everything that it must do.
func Check(t *testing.T, c Client) {
	accepted := func(answer string, ok bool) string {
		t.Helper()
		require.True(t, ok, answer)
		return answer
	}
	var ids, stored []string
	create := func(parent, editor string) {
		answer := accepted(c.Create(parent, `"`+known+`"`, editor))
		var note notes.Note
		require.NoError(t, json.Unmarshal([]byte(answer), &note))
		require.NotZero(t, note.ID)
		ids = append(ids, note.ID.Hex())
		stored = append(stored, fmt.Sprintf(`{"id":"%v","parent":%s,"author":"%s","editor":%s}`, note.ID, parent, known, editor))
		assert.JSONEq(t, stored[len(stored)-1], answer)
	}
	create("null", "null")
	create(`"`+ids[0]+`"`, `"`+known+`"`)
	create("null", `"`+known+`"`)

	list := func(notes ...string) string { return "[" + strings.Join(notes, ",") + "]" }
	for i, id := range ids {
		assert.JSONEq(t, stored[i], accepted(c.Get(id)))
	}
	assert.JSONEq(t, list(stored[0], stored[2]), accepted(c.List(ids[2], known, ids[0])))
	assert.JSONEq(t, list(stored[:2]...), accepted(c.Page("")))
	assert.JSONEq(t, list(stored[2]), accepted(c.Page(ids[1])))

	refused := func(answer string, ok bool) {
		t.Helper()
		assert.False(t, ok, answer)
	}
	refused(c.Get(objectid.New().Hex()))
	for _, bad := range []string{"12", "Thermometers", known[1:] + "g", known + "0"} {
		refused(c.Get(bad))
		refused(c.List(ids[0], bad))
		refused(c.Page(bad))
	}
	for _, bad := range []string{`"12"`, `"Thermometers"`, `12`, `[]`, `{"Valid":true}`} {
		refused(c.Create(bad, `"`+known+`"`, "null"))
		refused(c.Create("null", bad, "null"))
		refused(c.Create("null", `"`+known+`"`, bad))
	}
	refused(c.Create("null", `""`, "null"))
	refused(c.Create("null", "null", "null"))
	assert.JSONEq(t, list(stored[2]), accepted(c.Page(ids[1])), "a refused note must not be stored")
}

// Send gives a request to h, and returns the answer and whether its status is 2xx.
// A status of 500 or more ends the test.
func Send(t *testing.T, h http.Handler, method, target, body string) (answer string, ok bool) {
	request, response := httptest.NewRequest(method, target, strings.NewReader(body)), httptest.NewRecorder()
	request.Header.Set("Content-Type", "application/json")
	h.ServeHTTP(response, request)
	require.Less(t, response.Code, 500, "%s %s: %s", target, body, response.Body)
	return response.Body.String(), response.Code < 300
}

// REST returns a client for the routes of [notes.Handler].
func REST(t *testing.T, h http.Handler) Client {
	get := func(target string) (string, bool) { return Send(t, h, http.MethodGet, target, "") }
	return Client{
		Create: func(parent, author, editor string) (string, bool) {
			return Send(t, h, http.MethodPost, "/notes", fmt.Sprintf(`{"parent":%s,"author":%s,"editor":%s}`, parent, author, editor))
		},
		Get:  func(id string) (string, bool) { return get("/notes/" + id) },
		List: func(ids ...string) (string, bool) { return get("/notes?id=" + strings.Join(ids, "&id=")) },
		Page: func(after string) (string, bool) { return get("/page?after=" + after) },
	}
}
