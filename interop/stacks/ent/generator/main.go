// Command generator runs ent's generator, at the version in go.mod.
package main

import (
	"log"

	"entgo.io/ent/entc"
	"entgo.io/ent/entc/gen"
)

func main() {
	config := gen.Config{Target: "generated", Package: "github.com/objectid/objectid/interop/stacks/ent/generated"}
	if err := entc.Generate("./schema", &config); err != nil {
		log.Fatal(err)
	}
}
