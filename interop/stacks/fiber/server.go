// Package fiber serves notes with fiber. The glue is registerIDs.
package fiber

import (
	"errors"
	"reflect"

	"github.com/gofiber/fiber/v3"
	"github.com/gofiber/fiber/v3/binder"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/interop/stacks/notes"
)

// registerIDs lets fiber bind a list of IDs. A single one needs no converter.
func registerIDs() {
	binder.SetParserDecoder(binder.ParserConfig{
		IgnoreUnknownKeys: true,
		ZeroEmpty:         true,
		ParserType: []binder.ParserType{{CustomType: notes.ID{}, Converter: func(text string) reflect.Value {
			id, err := objectid.ParseOf[notes.Note](text)
			if err != nil {
				return reflect.Value{} // fiber reports this as an error
			}
			return reflect.ValueOf(id)
		}}},
	})
}

type request struct {
	ID    notes.ID     `uri:"id" query:"-"`
	IDs   []notes.ID   `uri:"-" query:"id"`
	After notes.NullID `query:"after"` // its field ID is the cursor: see Store.Page
}

func server(store notes.Store) *fiber.App {
	registerIDs()
	app := fiber.New()
	app.Post("/notes", func(c fiber.Ctx) error {
		var note notes.Note
		if err := c.Bind().JSON(&note); err != nil || note.Author.IsZero() {
			return fiber.ErrBadRequest
		}
		note, err := store.Create(c, note)
		return errors.Join(err, c.JSON(note))
	})
	app.Get("/notes/:id", answer(func(c fiber.Ctx, r request) (notes.Note, error) { return store.Get(c, r.ID) }))
	app.Get("/notes", answer(func(c fiber.Ctx, r request) ([]notes.Note, error) { return store.List(c, r.IDs) }))
	app.Get("/page", answer(func(c fiber.Ctx, r request) ([]notes.Note, error) { return store.Page(c, r.After.ID) }))
	return app
}

func answer[T any](handle func(fiber.Ctx, request) (T, error)) fiber.Handler {
	return func(c fiber.Ctx) error {
		var r request
		if c.Bind().URI(&r) != nil || c.Bind().Query(&r) != nil {
			return fiber.ErrBadRequest // fiber's own answer to a failed bind is 500
		}
		result, err := handle(c, r)
		if errors.Is(err, notes.ErrNotFound) {
			return fiber.ErrNotFound
		}
		return errors.Join(err, c.JSON(result))
	}
}
