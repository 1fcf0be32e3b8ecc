package notes

import (
	"encoding/json"
	"errors"
	"net/http"

	"github.com/objectid/objectid"
)

// Handler serves a store with net/http alone.
func Handler(store Store) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("POST /notes", answer(func(r *http.Request) (Note, error) {
		var note Note
		if err := json.NewDecoder(r.Body).Decode(&note); err != nil {
			return Note{}, err
		}
		if note.Author.IsZero() {
			return Note{}, objectid.ErrInvalid
		}
		return store.Create(r.Context(), note)
	}))
	mux.Handle("GET /notes/{id}", answer(func(r *http.Request) (Note, error) {
		id, err := objectid.ParseOf[Note](r.PathValue("id"))
		if err != nil {
			return Note{}, err
		}
		return store.Get(r.Context(), id)
	}))
	mux.Handle("GET /notes", answer(func(r *http.Request) ([]Note, error) {
		var ids []ID
		for _, text := range r.URL.Query()["id"] {
			id, err := objectid.ParseOf[Note](text)
			if err != nil {
				return nil, err
			}
			ids = append(ids, id)
		}
		return store.List(r.Context(), ids)
	}))
	mux.Handle("GET /page", answer(func(r *http.Request) ([]Note, error) {
		var after ID
		if err := after.UnmarshalParam(r.FormValue("after")); err != nil {
			return nil, err
		}
		return store.Page(r.Context(), after)
	}))
	return mux
}

func answer[T any](handle func(*http.Request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch result, err := handle(r); {
		case errors.Is(err, objectid.ErrInvalid):
			http.Error(w, err.Error(), http.StatusBadRequest)
		case errors.Is(err, ErrNotFound):
			http.Error(w, err.Error(), http.StatusNotFound)
		case err != nil:
			http.Error(w, err.Error(), http.StatusInternalServerError)
		default:
			_ = json.NewEncoder(w).Encode(result) // fails only if the client has gone
		}
	}
}
