package checks_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/objectid/objectid/cmd/objectidvet/checks"
)

// testdata is a module that uses the library in this checkout. Each check has a folder
// there. A "want" comment marks a report, and a golden file holds the result of the fixes.
// A fix in a file with no golden one fails the test.
func TestChecks(t *testing.T) {
	for _, check := range checks.All() {
		t.Run(check.Name, func(t *testing.T) {
			analysistest.RunWithSuggestedFixes(t, analysistest.TestData(), check, "./"+check.Name+"/...")
		})
	}
}

// together returns one analyzer that runs every check.
func together() *analysis.Analyzer {
	all := *checks.All()[0]
	all.Run = func(pass *analysis.Pass) (any, error) {
		for _, check := range checks.All() {
			if _, err := check.Run(pass); err != nil {
				return nil, err
			}
		}
		return nil, nil
	}
	return &all
}

func TestWaivers(t *testing.T) {
	analysistest.Run(t, analysistest.TestData(), together(), "./waiver")
}

func TestNoAssertionIsReportedTwice(t *testing.T) {
	analysistest.Run(t, analysistest.TestData(), together(), "./driver/...", "./assert/...")
}

// These functions put IDs in every kind of place that the fixtures read, and handle
// the driver's type and Valid for values that are spelled like theirs.
const neighbours = `
import (
	"strings"

	"fixtures/other"
	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

func neighbour(doc bson.M, one *mongo.InsertOneResult, result other.Result, v any, id objectid.ID) bson.M {
	doc["x"], doc["_id"], one.InsertedID, result.InsertedID, v = id, id, id, id, id
	other.Get(one.InsertedID.(objectid.ID)) //objectidvet:ignore not what this test counts
	_ = strings.ToLower(doc["name"].(string))
	_, _ = doc["x"].(bson.ObjectID)
	_, _ = v.(bson.ObjectID)
	return bson.M{"x": id}
}

func anotherNeighbour(task struct{ Assignee objectid.NullOf[other.User] }, n, w objectid.NullID) bool {
	return task.Assignee.Valid && n.Valid && w.Valid
}
`

func TestOtherFunctionsRemoveNoFinding(t *testing.T) {
	calls := map[string]string{
		"driver": `func init() { defaults["x"] = objectid.New(); wrapped(other.Result{InsertedID: objectid.New()}); halfHandled([]bson.M{{"x": objectid.New()}}, nil) }`,
		"assert": `func init() { last = objectid.New(); new(Model).Init(objectid.New()); everyType(objectid.New()) }`,
		"valid":  `func init() { atStart.Valid = true; assignments(&Task{Assignee: optional{Valid: true}}, Wrapper{}, other.UserID{}) }`,
	}
	app := t.TempDir()
	require.NoError(t, os.CopyFS(app, os.DirFS("testdata")))
	checkout, err := filepath.Abs("../../..")
	require.NoError(t, err)
	goMod, err := os.ReadFile("testdata/go.mod")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(app, "go.mod"), []byte(strings.Replace(string(goMod), "../../../..", checkout, 1)), 0o600))

	for name, call := range calls {
		require.NoError(t, os.WriteFile(filepath.Join(app, name, "a.go"), []byte("package "+name+neighbours+call), 0o600))
		i := slices.IndexFunc(checks.All(), func(check *analysis.Analyzer) bool { return check.Name == name })
		results := analysistest.Run(t, app, checks.All()[i], "./"+name)
		assert.NotEmpty(t, results[0].Diagnostics, name)
	}
}
