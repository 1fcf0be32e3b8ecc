package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each probe is the body of a function, and then that body with CURE for the reported code.
// VALUE has the type any, and id has the type TYPE.
var probes = [][2]string{
	{"got = VALUE.(TYPE)", "CURE"},
	{"got, ok = VALUE.(TYPE)", "CURE"},
	{"switch v := VALUE.(type) { case TYPE: got = v }", "CURE"},
	{"ok = VALUE == id", "ok = CURE"},
	{"ok = id != VALUE", "ok = CURE"},
	{"ok = id.IsZero() && VALUE == id", "ok = id.IsZero() && CURE"},
	{"switch VALUE { case id: ok = true }", "switch { case CURE: ok = true }"},
	{"switch id { case VALUE: ok = true }", "switch { case CURE: ok = true }"},
}

// ids has a value of each type.
var ids = map[string]string{
	"objectid.ID":                 "known",
	"other.UserID":                "other.UserID(known)",
	"objectid.NullID":             "known.OrNull()",
	"objectid.NullOf[other.User]": "other.UserID(known).OrNull()",
	"objectid.Binary":             "objectid.Binary{ID: known}",
}

// The program prints each cure that gives a result it should not.
const curesProgram = `package main

import (
	"fmt"

	"fixtures/other"
	"github.com/objectid/objectid"
	"DRIVER"
)

var known, unknown = objectid.New(), objectid.New()

type probe[T any] func(x any, filter BSON.M, id T) (T, bool)

func check[T any](name string, id T, before, cured probe[T]) {
	result := func(f probe[T], x any) (text string) {
		defer func() { _ = recover() }()
		return fmt.Sprint(f(x, BSON.M{"_id": x}, id))
	}
	for x, like := range map[any]any{id: id, BSON.ObjectID(known): id, nil: nil, "text": "text", 7: 7} {
		if got, want := result(cured, x), result(before, like); got != want {
			fmt.Printf("%s: for %T, got %q, want %q\n", name, x, got, want)
		}
	}
	if result(cured, BSON.ObjectID(unknown)) == result(cured, id) && result(before, nil) != result(before, id) {
		fmt.Printf("%s: takes another ID for this one\n", name)
	}
}

func main() {
`

func TestEachCureAcceptsBothTypes(t *testing.T) {
	program := build(t)
	for _, driver := range []string{"go.mongodb.org/mongo-driver/v2/bson", "go.mongodb.org/mongo-driver/bson/primitive"} {
		var lines []string // one call of check each
		for typ, id := range ids {
			for i, probe := range probes {
				for _, value := range []string{`filter["_id"]`, "x"} { // for the checks driver and assert
					if value == "x" && i > 2 { // assert reports no comparison
						continue
					}
					const function = "func(x any, filter BSON.M, id TYPE) (got TYPE, ok bool) { %s; return }"
					line := fmt.Sprintf("check(`%s`, %s, "+function+", "+function+")", probe[0], id, probe[0], probe[1])
					lines = append(lines, strings.NewReplacer("VALUE", value, "TYPE", typ).Replace(line))
				}
			}
		}
		app := copyOfFixtures(t)
		write := func(cure func(line int) string) {
			source := curesProgram
			for i, line := range lines {
				source += strings.Replace(line, "CURE", cure(i), 1) + "\n"
			}
			source = strings.NewReplacer("DRIVER", driver, "BSON", filepath.Base(driver)).Replace(source + "}\n")
			require.NoError(t, os.WriteFile(filepath.Join(app, "main.go"), []byte(source), 0o600))
		}
		findCures := func() [][]string {
			out, _ := run(t, app, program, ".")
			cures := regexp.MustCompile(`main\.go:(\d+):.*; write (.*)`).FindAllStringSubmatch(out, -1)
			slices.SortFunc(cures, func(a, b []string) int { return cmp.Or(len(a[1])-len(b[1]), cmp.Compare(a[1], b[1])) }) // by line
			return cures
		}

		write(func(int) string { return "func() bool { return ok }()" })
		cures := findCures()
		require.Len(t, cures, len(lines))
		write(func(line int) string { return cures[line][2] })
		assert.Empty(t, mustRun(t, app, "go", "run", "."))
		assert.Len(t, findCures(), len(lines), "no cure is reported in turn")
	}
}
