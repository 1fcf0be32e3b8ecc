module github.com/objectid/objectid/adapters/mongocodec

go 1.24

require (
	github.com/objectid/objectid v0.0.0-20261229210646-ca980a90992c
	github.com/stretchr/testify v1.8.4
	go.mongodb.org/mongo-driver/v2 v2.0.0
)

require (
	github.com/davecgh/go-spew v1.1.1 // indirect
	github.com/pmezard/go-difflib v1.0.0 // indirect
	gopkg.in/yaml.v3 v3.0.1 // indirect
)

// This line applies only inside the checkout. Users get at least the version above.
replace github.com/objectid/objectid => ../..
