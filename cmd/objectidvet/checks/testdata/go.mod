module fixtures

go 1.24

require (
	github.com/gin-gonic/gin v1.0.0
	github.com/gofiber/fiber/v3 v3.0.0
	github.com/labstack/echo/v4 v4.0.0
	github.com/objectid/objectid v0.0.0
	go.mongodb.org/mongo-driver v1.0.0
	go.mongodb.org/mongo-driver/v2 v2.0.0
)

replace github.com/objectid/objectid => ../../../..

// A test in interop runs the same fixtures with the real drivers, gin and echo.
replace (
	github.com/gin-gonic/gin => ./stubs/gin
	github.com/gofiber/fiber/v3 => ./stubs/fiber
	github.com/labstack/echo/v4 => ./stubs/echo
	go.mongodb.org/mongo-driver => ./stubs/v1
	go.mongodb.org/mongo-driver/v2 => ./stubs/v2
)
