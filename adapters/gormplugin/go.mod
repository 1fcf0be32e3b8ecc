module github.com/objectid/objectid/adapters/gormplugin

go 1.24

require (
	github.com/objectid/objectid v0.0.0-20270101080231-099d8b74af3d
	github.com/stretchr/testify v1.8.4
	gorm.io/gorm v1.30.0
)

require (
	github.com/davecgh/go-spew v1.1.1 // indirect
	github.com/jinzhu/inflection v1.0.0 // indirect
	github.com/jinzhu/now v1.1.5 // indirect
	github.com/pmezard/go-difflib v1.0.0 // indirect
	golang.org/x/text v0.20.0 // indirect
	gopkg.in/yaml.v3 v3.0.1 // indirect
)

// This line applies only inside the checkout. Users get at least the version above.
replace github.com/objectid/objectid => ../..
