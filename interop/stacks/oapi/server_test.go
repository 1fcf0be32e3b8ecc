package oapi

import (
	"encoding/json"
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/interop/stacks/notestest"
)

var names = []string{"plain", "typed", "maybe", "maybeTyped", "binary"}

type values map[string]string

func fresh() values {
	v := values{}
	for _, name := range names {
		v[name] = objectid.New().Hex()
	}
	return v
}

func (v values) json() string {
	body, _ := json.Marshal(v) // strings always encode
	return string(body)
}

// send puts v in a part of the request: the path, or a query or a body at a route.
func send(t *testing.T, part, route string, v values) (answer string, ok bool) {
	query, path := url.Values{}, "/path"
	for _, name := range names {
		if value, ok := v[name]; ok {
			query.Set(name, value)
			path += "/" + value
		}
	}
	switch part {
	case "path":
		return notestest.Send(t, server(), http.MethodGet, path, "")
	case "query":
		return notestest.Send(t, server(), http.MethodGet, route+"?"+query.Encode(), "")
	}
	return notestest.Send(t, server(), http.MethodPost, route, v.json())
}

func TestEveryTypeInEveryPart(t *testing.T) {
	for _, part := range []string{"path", "query", "body"} {
		for _, route := range []string{"/required", "/optional"} {
			good := fresh()
			answer, ok := send(t, part, route, good)
			require.True(t, ok, answer)
			assert.JSONEq(t, good.json(), answer, "%s %s", part, route)

			for _, name := range names {
				bad := fresh()
				bad[name] = "Thermometers"
				answer, ok := send(t, part, route, bad)
				assert.False(t, ok, "%s %s %s", part, route, name)
				assert.Contains(t, answer, "position 1", "%s %s %s", part, route, name)
			}
		}
	}
}

func TestAValueThatIsLeftOut(t *testing.T) {
	zero := `"` + objectid.ID{}.Hex() + `"`
	for name, unset := range map[string]string{"plain": zero, "typed": zero, "binary": zero, "maybe": "null", "maybeTyped": "null"} {
		rest := fresh()
		delete(rest, name)
		for _, part := range []string{"query", "body"} {
			answer, _ := send(t, part, "/optional", rest)
			assert.JSONEq(t, rest.json(), answer, "%s %s", part, name)
		}
		answer, ok := send(t, "query", "/required", rest)
		assert.False(t, ok, answer)

		// The generated code does not notice these, so the handler must.
		answer, _ = send(t, "body", "/required", rest)
		assert.Contains(t, answer, `"`+name+`":`+unset)
		rest[name] = ""
		answer, _ = send(t, "query", "/required", rest)
		assert.Contains(t, answer, `"`+name+`":`+unset)
	}
}
