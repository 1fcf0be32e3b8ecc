package interop

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"github.com/objectid/objectid"
)

// These tests save new rows that point at each other. GORM can then insert one row twice.

type (
	Guild struct {
		ID      objectid.ID `gorm:"size:24"`
		Fellows []*Fellow
	}
	Fellow struct {
		ID       objectid.ID  `gorm:"size:24"`
		Name     *string      `gorm:"size:20;uniqueIndex"`
		GuildID  *objectid.ID `gorm:"size:24"`
		Guild    *Guild
		MentorID *objectid.ID `gorm:"size:24"`
		Mentor   *Fellow
		Friends  []*Fellow `gorm:"many2many:friendships"`
	}
)

var guildModels = []any{&Guild{}, &Fellow{}}

func (g *Guild) BeforeCreate(tx *gorm.DB) error  { return hookKey(tx, &g.ID) }
func (f *Fellow) BeforeCreate(tx *gorm.DB) error { return hookKey(tx, &f.ID) }

func TestGORMSavesARowBesideOneThatPointsAtIt(t *testing.T) {
	onEachDatabase(t, guildModels, func(t *testing.T, db, _ *gorm.DB) {
		name := "Ada"
		mentor := &Fellow{Name: &name}
		require.NoError(t, db.Save([]*Fellow{mentor, {Mentor: mentor}}).Error)
		assert.Equal(t, 1, countRows(t, db, "fellows WHERE mentor_id IN (SELECT id FROM fellows)"))

		namesake := &Fellow{Name: &name}
		assert.ErrorContains(t, db.Save([]*Fellow{namesake, {Mentor: namesake}}).Error, notInserted)
		assert.Equal(t, 2, countRows(t, db, "fellows"))
	})
}

func randomFellows(r *rand.Rand) []*Fellow {
	guilds, fellows := []*Guild{{}, {}}, []*Fellow{{}, {}, {}}[:1+r.IntN(3)]
	for _, fellow := range fellows {
		guild := oneOf(r, guilds...)
		fellow.Guild, fellow.Mentor = oneOf(r, guild, guild, nil), oneOf(r, nil, nil, oneOf(r, fellows...))
		if r.IntN(3) > 0 {
			guild.Fellows = append(guild.Fellows, fellow)
		}
		for _, other := range fellows {
			if r.IntN(3) == 0 {
				fellow.Friends = append(fellow.Friends, other)
			}
		}
	}
	return fellows
}

func TestGORMSavesAnyGraphAsTheHookDoes(t *testing.T) {
	onEachDatabase(t, guildModels, func(t *testing.T, _, bare *gorm.DB) {
		stored := 0
		for seed := range *randomCreates {
			requireSameAsHook(t, bare, func(r *trial) {
				random := rand.New(rand.NewPCG(seed, 1))
				fellows := randomFellows(random)
				save := oneOf(random,
					func() *gorm.DB { return r.Save(fellows) },
					func() *gorm.DB { return r.Create(fellows[0]) },
					func() *gorm.DB { return r.Create(&Guild{Fellows: fellows}) })
				r.note(save().Error == nil)
			})
			stored += min(1, countRows(t, bare, "fellows"))
		}
		assert.Greater(t, stored, int(*randomCreates)/2, "most saves must succeed")
	})
}
