module fixtures

go 1.24

require (
	github.com/objectid/objectid v0.0.0
	go.mongodb.org/mongo-driver v1.0.0
	go.mongodb.org/mongo-driver/v2 v2.0.0
)

replace github.com/objectid/objectid => ../../..

// These are stubs. A test in interop runs the same fixtures with the real drivers.
replace (
	go.mongodb.org/mongo-driver => ./drivers/v1
	go.mongodb.org/mongo-driver/v2 => ./drivers/v2
)
