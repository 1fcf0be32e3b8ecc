package fiber

import (
	"testing"

	"github.com/gofiber/fiber/v3/middleware/adaptor"

	"github.com/objectid/objectid/interop/stacks/notestest"
)

func TestFiber(t *testing.T) {
	notestest.Check(t, notestest.REST(t, adaptor.FiberApp(server(notestest.NewStore(t)))))
}
