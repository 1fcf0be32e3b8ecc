package interop

import (
	"context"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

func openRedis(t *testing.T) *redis.Client {
	client := redis.NewClient(&redis.Options{Addr: address(t, redisVariable)})
	t.Cleanup(func() {
		assert.NoError(t, client.FlushDB(context.Background()).Err())
		assert.NoError(t, client.Close())
	})
	return client
}

func TestRedisHashes(t *testing.T) {
	type session struct {
		ID      objectid.ID     `redis:"id"`
		User    UserID          `redis:"user"`
		Device  objectid.Binary `redis:"device"`
		Pointer *objectid.ID    `redis:"pointer"`
		Valid   objectid.NullID `redis:"valid"`
		Null    objectid.NullID `redis:"null"`
		Admin   NullUserID      `redis:"admin"`
		Nobody  NullUserID      `redis:"nobody"`
	}
	client := openRedis(t)
	for _, id := range variedIDs(50) {
		want, key := session{id, UserID(id), objectid.Binary{ID: id}, &id, valid(id), objectid.NullID{}, validUser(id), NullUserID{}}, "session:"+id.Hex()
		require.NoError(t, client.HSet(t.Context(), key, want).Err())
		got := session{Null: valid(known), Nobody: validUser(known)}
		require.NoError(t, client.HGetAll(t.Context(), key).Scan(&got))
		require.Equal(t, want, got)
	}

	var got session
	require.NoError(t, client.HSet(t.Context(), "by hand", "id", known.Hex()).Err())
	require.NoError(t, client.HGetAll(t.Context(), "by hand").Scan(&got))
	assert.Equal(t, known, got.ID)

	require.NoError(t, client.HSet(t.Context(), "by hand", "id", "12").Err())
	assert.ErrorContains(t, client.HGetAll(t.Context(), "by hand").Scan(&got), "2 bytes")
}

func checkRedisKey[T any](t *testing.T, client *redis.Client, want T) {
	var got T
	require.NoError(t, client.Set(t.Context(), "key", want, 0).Err())
	require.NoError(t, client.Get(t.Context(), "key").Scan(&got))
	assert.Equal(t, want, got)
}

func TestRedisKeys(t *testing.T) {
	client := openRedis(t)
	checkRedisKey(t, client, objectid.NullID{})
	checkRedisKey(t, client, valid(known))
	checkRedisKey(t, client, NullUserID{})
	checkRedisKey(t, client, validUser(known))
	checkRedisKey(t, client, UserID(known))
	checkRedisKey(t, client, objectid.Binary{ID: known})
	checkRedisKey(t, client, known)
	assert.Equal(t, string(known[:]), client.Get(t.Context(), "key").Val())
}

// The docs warn of these.
func TestRedisTraps(t *testing.T) {
	client := openRedis(t)
	require.NoError(t, client.SAdd(t.Context(), "set", known.Hex()).Err())
	assert.False(t, must(client.SIsMember(t.Context(), "set", known).Result())(t))
	assert.True(t, must(client.SIsMember(t.Context(), "set", known.Hex()).Result())(t))

	require.NoError(t, client.Set(t.Context(), "key", known.Hex(), 0).Err())
	assert.ErrorIs(t, client.Get(t.Context(), "key").Scan(new(objectid.ID)), objectid.ErrInvalid)

	assert.Panics(t, func() { client.HSet(t.Context(), "hash", "id", (*objectid.ID)(nil)) })
}
