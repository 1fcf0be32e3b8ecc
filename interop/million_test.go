package interop

import (
	"context"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	mongoV1 "go.mongodb.org/mongo-driver/mongo"
	optionsV1 "go.mongodb.org/mongo-driver/mongo/options"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/adapters/mongocodecv1"
)

const writers, share = 4, 250_000

func init() { roles["insert"], roles["insertV1"] = insertShare, insertShareV1 }

// inBatches passes one writer's share of new documents to insert.
func inBatches(insert func([]any) error) (err error) {
	batch := make([]any, 5000)
	for n := 0; n < share && err == nil; n += len(batch) {
		for i := range batch {
			batch[i] = Node{ID: objectid.New()}
		}
		err = insert(batch)
	}
	return err
}

func insertShare(name string) error {
	client, err := mongo.Connect(options.Client().ApplyURI(os.Getenv(mongoVariable)))
	if err != nil {
		return err
	}
	return inBatches(func(batch []any) error {
		_, err := client.Database(database).Collection(name).InsertMany(context.Background(), batch)
		return err
	})
}

func insertShareV1(name string) error {
	client, err := mongoV1.Connect(context.Background(), optionsV1.Client().ApplyURI(os.Getenv(mongoVariable)).SetRegistry(mongocodecv1.NewRegistry()))
	if err != nil {
		return err
	}
	return inBatches(func(batch []any) error {
		_, err := client.Database(database).Collection(name).InsertMany(context.Background(), batch)
		return err
	})
}

func checkAMillion(t *testing.T, role string) {
	nodes := collection(t)
	var cmds [writers]*exec.Cmd
	for i := range cmds {
		cmds[i] = child(t, role+" "+nodes.Name())
		require.NoError(t, cmds[i].Start())
	}
	for _, cmd := range cmds {
		assert.NoError(t, cmd.Wait())
	}
	assert.EqualValues(t, 1_000_000, must(nodes.CountDocuments(t.Context(), bson.M{"_id": bson.M{"$type": "objectId"}}))(t))
}

func TestMongoDBFourProcessesInsertAMillion(t *testing.T)        { checkAMillion(t, "insert") }
func TestMongoDBV1CodecFourProcessesInsertAMillion(t *testing.T) { checkAMillion(t, "insertV1") }
