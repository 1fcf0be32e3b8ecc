module github.com/objectid/objectid/adapters/gormplugin

go 1.24

require (
	github.com/objectid/objectid v0.0.0-20261225134846-8054b200063c
	github.com/stretchr/testify v1.12.1
	gorm.io/gorm v1.30.0
)

require (
	github.com/jinzhu/inflection v1.0.0 // indirect
	github.com/jinzhu/now v1.1.5 // indirect
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/text v0.20.0 // indirect
)

// This line applies only inside the checkout. Users get at least the version above.
replace github.com/objectid/objectid => ../..
