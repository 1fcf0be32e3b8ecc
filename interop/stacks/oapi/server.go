// Package oapi is a server made by oapi-codegen, which answers each request with the IDs
// that it bound. The glue is in openapi.yaml.
package oapi

//go:generate go run github.com/oapi-codegen/oapi-codegen/v2/cmd/oapi-codegen@v2.9.0 -config config.yaml openapi.yaml

import (
	"encoding/json"
	"net/http"

	"github.com/objectid/objectid/interop/stacks/oapi/generated"
)

func server() http.Handler { return generated.Handler(echo{}) }

type echo struct{}

func (echo) Path(w http.ResponseWriter, _ *http.Request, plain generated.ObjectID, typed generated.NoteID,
	maybe generated.NullObjectID, maybeTyped generated.NullNoteID, binary generated.BinaryID) {
	answer(w, generated.Required{Plain: plain, Typed: typed, Maybe: maybe, MaybeTyped: maybeTyped, Binary: binary})
}

func (echo) RequiredQuery(w http.ResponseWriter, _ *http.Request, query generated.RequiredQueryParams) {
	answer(w, query)
}

func (echo) OptionalQuery(w http.ResponseWriter, _ *http.Request, query generated.OptionalQueryParams) {
	answer(w, query)
}

func (echo) RequiredBody(w http.ResponseWriter, r *http.Request) { echoBody[generated.Required](w, r) }
func (echo) OptionalBody(w http.ResponseWriter, r *http.Request) { echoBody[generated.Optional](w, r) }

func echoBody[T any](w http.ResponseWriter, r *http.Request) {
	var body T
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	answer(w, body)
}

func answer(w http.ResponseWriter, bound any) {
	_ = json.NewEncoder(w).Encode(bound) // fails only if the client has gone
}
