package stacks

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/gofiber/fiber/v3"
	"github.com/gofiber/fiber/v3/middleware/adaptor"
	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/interop/stacks/notes"
)

type request[T any] struct {
	Before   T `form:"before" query:"before" uri:"before" param:"before" header:"before" cookie:"before"`
	Untagged T
}

// A binder serves one route, and binds every part of a request that its framework can.
// It ignores errors, since a refused request must not have set anything either.
type binder func(route string, into any) http.Handler

var binders = map[string]binder{
	"gin": func(route string, into any) http.Handler {
		gin.SetMode(gin.ReleaseMode)
		router := gin.New()
		router.Any(route, func(c *gin.Context) {
			for _, bind := range []func(any) error{c.ShouldBindUri, c.ShouldBindQuery, c.ShouldBindHeader, c.ShouldBind} {
				_ = bind(into)
			}
		})
		return router
	},
	"echo": func(route string, into any) http.Handler {
		router, b := echo.New(), new(echo.DefaultBinder)
		router.Any(route, func(c echo.Context) error {
			for _, bind := range []func(echo.Context, any) error{b.BindPathParams, b.BindQueryParams, b.BindHeaders, b.BindBody} {
				_ = bind(c, into)
			}
			return nil
		})
		return router
	},
	"fiber": func(route string, into any) http.Handler {
		app := fiber.New()
		app.All(route, func(c fiber.Ctx) error {
			b := c.Bind()
			for _, bind := range []func(any) error{b.URI, b.Query, b.Header, b.Cookie, b.Form} {
				_ = bind(into)
			}
			return nil
		})
		return adaptor.FiberApp(app)
	},
}

// bound sends key=value in each part of a request in turn. It returns what was bound,
// by the name of the part, and leaves out the parts that set nothing.
func bound[T comparable](serve binder, key, value string) map[string]T {
	pair, results := url.Values{key: {value}}.Encode(), map[string]T{}
	for _, part := range []string{"path", "query", "header", "cookie", "form"} {
		route, r := "/", httptest.NewRequest(http.MethodPost, "/", nil)
		switch part {
		case "path":
			route, r = "/:"+key, httptest.NewRequest(http.MethodPost, "/"+value, nil)
		case "query":
			r = httptest.NewRequest(http.MethodPost, "/?"+pair, nil)
		case "header":
			r.Header.Set(key, value)
		case "cookie":
			r.Header.Set("Cookie", key+"="+value)
		case "form":
			r = httptest.NewRequest(http.MethodPost, "/", strings.NewReader(pair))
			r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		}
		var into T
		serve(route, &into).ServeHTTP(httptest.NewRecorder(), r)
		if into != *new(T) {
			results[part] = into
		}
	}
	return results
}

func checkFieldsAreOutOfReach[T comparable](t *testing.T, name string, valid T) {
	for _, prefix := range []string{"", "before.", "Before.", "Untagged."} {
		for _, field := range []string{"Valid", "valid", "ID", "id", "-"} {
			for _, value := range []string{"true", known.Hex()} {
				assert.Empty(t, bound[request[T]](binders[name], prefix+field, value), "%s%s=%s", prefix, field, value)
			}
		}
	}
	assert.Empty(t, bound[request[T]](binders[name], "before[Valid]", "true"))

	// The same requests do reach the ID as a whole. Only fiber binds cookies.
	whole := bound[request[T]](binders[name], "before", known.Hex())
	parts := []string{"cookie", "form", "header", "path", "query"}
	if name != "fiber" {
		parts = parts[1:]
	}
	assert.Equal(t, parts, slices.Sorted(maps.Keys(whole)))
	for part, got := range whole {
		assert.Equal(t, request[T]{Before: valid}, got, part)
	}
}

func TestNoRequestReachesTheFieldsOfAnOptionalID(t *testing.T) {
	for name := range binders {
		t.Run(name, func(t *testing.T) {
			checkFieldsAreOutOfReach(t, name, objectid.NullID{ID: known, Valid: true})
			checkFieldsAreOutOfReach(t, name, notes.ID(known).OrNull())
		})
	}
}
