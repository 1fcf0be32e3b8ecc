package stacks

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zeromicro/go-zero/core/conf"
	"github.com/zeromicro/go-zero/rest/httpx"
	"github.com/zeromicro/go-zero/rest/pathvar"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/interop/stacks/notes"
)

// goZeroRequest takes an ID from each part of a request.
//
//nolint:staticcheck // "optional" is go-zero's own option
type goZeroRequest[T any] struct {
	Body         T   `json:"body,optional"`
	Pointer      *T  `json:"pointer,optional"`
	List         []T `json:"list,optional"`
	Path         T   `path:"path,optional"`
	Header       T   `header:"header,optional"`
	Query        T   `form:"query,optional"`
	QueryPointer *T  `form:"queryPointer,optional"`
}

func post(target, body string) *http.Request {
	r := httptest.NewRequest(http.MethodPost, withID(target), strings.NewReader(withID(body)))
	r.Header.Set("Content-Type", "application/json")
	return r
}

func TestGoZero(t *testing.T) {
	const readsQuery, refusesQuery = true, false
	t.Run("ID", func(t *testing.T) { checkGoZero(t, known, refusesQuery) })
	t.Run("Of", func(t *testing.T) { checkGoZero(t, notes.ID(known), refusesQuery) })
	t.Run("NullID", func(t *testing.T) { checkGoZero(t, known.OrNull(), readsQuery) })
	t.Run("NullOf", func(t *testing.T) { checkGoZero(t, notes.ID(known).OrNull(), readsQuery) })
	t.Run("Binary", func(t *testing.T) { checkGoZero(t, objectid.Binary{ID: known}, readsQuery) })
}

func checkGoZero[T any](t *testing.T, id T, readsQuery bool) {
	parse := func(r *http.Request) (got goZeroRequest[T], err error) {
		err = httpx.Parse(r, &got)
		return got, err
	}

	t.Run("a valid ID", func(t *testing.T) {
		r := post("/?queryPointer=H", `{"body": "H", "pointer": "H"}`)
		r.Header.Set("header", known.Hex())
		got, err := parse(pathvar.WithVars(r, map[string]string{"path": known.Hex()}))
		require.NoError(t, err)
		assert.Equal(t, goZeroRequest[T]{Body: id, Pointer: &id, Path: id, Header: id, QueryPointer: &id}, got)
	})

	t.Run("no ID", func(t *testing.T) {
		for _, body := range []string{``, `{}`, `{"body": null, "pointer": null}`, `{"body": ""}`} {
			got, err := parse(post("/", body))
			require.NoError(t, err, body)
			assert.Zero(t, got, body)
		}
	})

	t.Run("a bad ID", func(t *testing.T) {
		for _, value := range []string{`"nope"`, `7`, `{}`, `{"$oid": "H"}`} {
			for _, body := range []string{`{"body": ` + value + `}`, `{"pointer": ` + value + `}`, `{"list": [` + value + `]}`} {
				_, err := parse(post("/", body))
				assert.Error(t, err, body)
			}
		}
	})

	t.Run("a list", func(t *testing.T) {
		_, err := parse(post("/", `{"list": ["H"]}`))
		assert.Error(t, err, "the docs warn of this")
	})

	t.Run("a query", func(t *testing.T) {
		got, err := parse(post("/?query=H", ""))
		if readsQuery {
			require.NoError(t, err)
			assert.Equal(t, id, got.Query)
		} else {
			assert.ErrorContains(t, err, "type mismatch", "the docs warn of this")
		}
	})

	t.Run("a configuration file", func(t *testing.T) {
		var got holder[T]
		require.NoError(t, conf.LoadFromYamlBytes([]byte(withID("Ref: H")), &got))
		assert.Equal(t, id, got.Ref)
		assert.Error(t, conf.LoadFromYamlBytes([]byte(withID("Ref: {$oid: H}")), new(holder[T])))
	})
}

func TestGoZeroLetsAnObjectSetTheFieldsOfAnOptionalID(t *testing.T) {
	var got goZeroRequest[objectid.NullID]
	require.NoError(t, httpx.Parse(post("/", `{"body": {"ID": "H", "Valid": false}}`), &got))
	assert.Equal(t, known, got.Body.ID, "the docs warn of this")
	assert.False(t, got.Body.Valid)
}
