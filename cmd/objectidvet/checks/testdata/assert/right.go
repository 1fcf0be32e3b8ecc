package assert

import (
	"context"
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/gofiber/fiber/v3"
	"github.com/labstack/echo/v4"
	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/v2/bson"
)

func cure(x any) (id objectid.ID) {
	switch v := x.(type) {
	case objectid.ID:
		id = v
	case bson.ObjectID:
		id = objectid.ID(v)
	}
	return id
}

type requestContext struct{ context.Context }

func (requestContext) Value(any) any { return objectid.New() }

func contexts(ctx context.Context, own requestContext, r *http.Request, c *gin.Context, e echo.Context, f fiber.Ctx) {
	_ = ctx.Value("user").(objectid.ID)
	_ = ctx.Value("user").(objectid.Of[Model])
	_ = ctx.Value("user").(objectid.NullID)
	_ = ctx.Value("user").(objectid.NullOf[Model])
	_ = ctx.Value("user").(objectid.Binary)
	_ = own.Value("user").(objectid.ID)
	_, _ = r.Context().Value("user").(objectid.ID)
	_ = e.Get("user").(objectid.ID)
	_ = f.Locals("user").(objectid.ID)
	_ = c.MustGet("user").(objectid.ID)
	if v, ok := c.Get("user"); ok {
		_ = v.(objectid.ID)
	}
}

func putThere(id objectid.ID) {
	var v any = id
	_ = v.(objectid.ID)
	_ = any(id).(objectid.ID)
	for _, element := range []any{id} {
		_ = element.(objectid.ID)
	}
	built := map[string]any{"name": "Ada"}
	built["x"] = id
	_ = built["x"].(objectid.ID)
}

func compared(v any, id objectid.ID) bool { return v == id }
