module github.com/objectid/objectid/cmd/objectidvet

go 1.26.0

require (
	github.com/stretchr/testify v1.8.4
	golang.org/x/tools v0.54.0
)

require (
	github.com/davecgh/go-spew v1.1.1 // indirect
	github.com/pmezard/go-difflib v1.0.0 // indirect
	golang.org/x/mod v0.44.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	gopkg.in/yaml.v3 v3.0.1 // indirect
)
