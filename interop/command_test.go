package interop

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/objectid/objectid"
)

// buildCommand returns a function that runs the command on some input.
func buildCommand(t *testing.T) func(stdin string, args ...string) string {
	program := build(t, "cmd/objectid")
	return func(stdin string, args ...string) string {
		cmd := exec.Command(program, args...)
		cmd.Stdin = strings.NewReader(stdin)
		return output(t, cmd)
	}
}

func export(t *testing.T, flags ...string) string {
	return output(t, exec.Command("mongoexport", append(flags,
		"--uri", address(t, mongoVariable), "--db", database, "--collection", t.Name(), "--sort", `{"_id":1}`)...))
}

func inspectedIDs(t *testing.T, jsonLines string) (ids []objectid.ID) {
	for line := range strings.Lines(jsonLines) {
		var row struct{ ID objectid.ID }
		require.NoError(t, json.Unmarshal([]byte(line), &row))
		ids = append(ids, row.ID)
	}
	return ids
}

func TestMongoexportIntoInspect(t *testing.T) {
	run, nodes, ids := buildCommand(t), collection(t), sorted(variedIDs(200))
	insertBackwards(t, nodes, ids)
	for _, flags := range [][]string{nil, {"--jsonArray"}, {"--pretty", "--jsonFormat=canonical"}, {"--type=csv", "--fields=_id,parent"}} {
		assert.Equal(t, ids, inspectedIDs(t, run(export(t, flags...), "inspect", "-json")), flags)
	}
}

func TestMongoDBRunsTheRangeFilter(t *testing.T) {
	run, nodes, ids := buildCommand(t), collection(t), timeline(t, 10)
	insertBackwards(t, nodes, ids)
	filter := func(format string) string {
		return run("", "range", "2024-01-31 00:00:02", "2024-01-31T01:00:05+01:00", "-format", format)
	}
	want := ids[20:50]

	assert.Equal(t, want, inspectedIDs(t, run(export(t, "--query", filter("ejson")), "inspect", "-json")))

	bounds := strings.Fields(filter("hex"))
	assert.Equal(t, nodesOf(want), find(t, nodes, bson.M{"_id": bson.M{"$gte": objectid.MustParse(bounds[0]), "$lt": objectid.MustParse(bounds[1])}}))

	// The server's own JavaScript engine turns the shell form into a document.
	evaluate := bson.M{"$function": bson.M{"lang": "js", "args": bson.A{}, "body": "function() { return " + filter("shell") + "}"}}
	var results []struct{ Filter bson.Raw }
	cursor := must(nodes.Aggregate(t.Context(), bson.A{bson.M{"$limit": 1}, bson.M{"$project": bson.M{"filter": evaluate}}}))(t)
	require.NoError(t, cursor.All(t.Context(), &results))
	assert.Equal(t, nodesOf(want), find(t, nodes, results[0].Filter))
}
