module github.com/objectid/objectid/adapters/mongocodecv1

go 1.24

require (
	github.com/objectid/objectid v0.0.0-20261225134846-8054b200063c
	github.com/stretchr/testify v1.12.1
	go.mongodb.org/mongo-driver v1.12.0
)

require go.yaml.in/yaml/v3 v3.0.5 // indirect

// This line applies only inside the checkout. Users get at least the version above.
replace github.com/objectid/objectid => ../..
