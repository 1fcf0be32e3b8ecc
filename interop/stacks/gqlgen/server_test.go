package gqlgen

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid/interop/stacks/notestest"
)

func TestGqlgen(t *testing.T) {
	h := server(notestest.NewStore(t))
	call := func(operation, field, variables string) (string, bool) {
		request := fmt.Sprintf(`{"query": %q, "variables": %s}`, operation+"{ result: "+field+" { id parent author editor } }", variables)
		body, _ := notestest.Send(t, h, http.MethodPost, "/", request)
		assert.NotContains(t, body, "internal system error", "gqlgen's word for a panic")
		var answer struct {
			Data   struct{ Result json.RawMessage }
			Errors []json.RawMessage
		}
		require.NoError(t, json.Unmarshal([]byte(body), &answer))
		if len(answer.Errors) > 0 {
			return body, false
		}
		return string(answer.Data.Result), true
	}
	notestest.Check(t, notestest.Client{
		Create: func(parent, author, editor string) (string, bool) {
			return call("mutation($n: NewNote!)", "create(note: $n)", fmt.Sprintf(`{"n": {"parent": %s, "author": %s, "editor": %s}}`, parent, author, editor))
		},
		Get: func(id string) (string, bool) { return call("query", `note(id: "`+id+`")`, "{}") },
		List: func(ids ...string) (string, bool) {
			return call("query", `notes(ids: ["`+strings.Join(ids, `", "`)+`"])`, "{}")
		},
		Page: func(after string) (string, bool) {
			if after == "" {
				return call("query", "page", "{}")
			}
			return call("query", `page(after: "`+after+`")`, "{}")
		},
	})
}
