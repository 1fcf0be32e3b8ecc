package interop

import (
	"cmp"
	"context"
	"database/sql"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/adapters/gormplugin"
)

// These tests show what the plugin's README says can go wrong.

func TestGORMAZeroKeyIsNoCondition(t *testing.T) {
	type Document struct {
		TenantID objectid.ID `gorm:"primaryKey;size:24"`
		ID       objectid.ID `gorm:"primaryKey;size:24"`
		Name     string      `gorm:"size:20;uniqueIndex"`
		State    string
	}
	onEachDatabase(t, append([]any{&Document{}}, orderModels...), func(t *testing.T, db, _ *gorm.DB) {
		require.NoError(t, db.Create(named("other", "old")).Error)
		require.NoError(t, db.Create([]Document{{TenantID: known, Name: "other"}, {TenantID: known, Name: "old"}}).Error)
		ways := map[string]*gorm.DB{"skipped": db.Clauses(skipIt), "failed": db}
		if isMySQL(db) {
			ways["merged"] = db.Clauses(updateIt)
		}
		for name, way := range ways {
			order, document := Order{Name: "old"}, Document{TenantID: known, Name: "old"}
			for _, row := range []any{&order, &document} {
				assert.Equal(t, name == "failed", way.Session(&gorm.Session{}).Create(row).Error != nil, name)
			}
			require.NoError(t, db.First(&order).Error)
			assert.Equal(t, "other", order.Name, name)
			assert.EqualValues(t, 2, db.Model(&document).Update("state", name).RowsAffected, name)
		}
	})
}

// A deafPool runs each statement, and loses the reply.
type deafPool struct{ gorm.ConnPool }

func (p deafPool) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	_, _ = p.ConnPool.ExecContext(ctx, query, args...)
	return nil, io.ErrUnexpectedEOF
}

func TestGORMARetryAfterALostReplyStoresTheRowTwice(t *testing.T) {
	onEachDatabase(t, []any{&Team{}, &Invite{}}, func(t *testing.T, db, _ *gorm.DB) {
		deaf := db.Session(&gorm.Session{SkipDefaultTransaction: true, Context: t.Context()})
		deaf.Statement.ConnPool = deafPool{db.ConnPool}
		for _, row := range []any{&Team{}, &Invite{}} {
			require.ErrorIs(t, deaf.Create(row).Error, io.ErrUnexpectedEOF)
			require.NoError(t, db.Clauses(skipIt).Create(row).Error)
		}
		assert.Len(t, all[Team](t, db), 2)
		assert.Len(t, all[Invite](t, db), 1, "the cure: its hook set the key")
	})
}

type Receipt struct {
	ID   objectid.ID `gorm:"size:24"`
	Link string
}

func (r *Receipt) BeforeCreate(*gorm.DB) error {
	r.Link = r.ID.Hex()
	return nil
}

func TestGORMKeysThatAreFilledLateOrNever(t *testing.T) {
	type Optional struct {
		ID objectid.NullID `gorm:"primaryKey;size:24"`
	}
	onEachDatabase(t, []any{&Receipt{}}, func(t *testing.T, db, _ *gorm.DB) {
		var receipt Receipt
		require.NoError(t, db.Create(&receipt).Error)
		assert.NotZero(t, receipt.ID)
		assert.Equal(t, objectid.ID{}.Hex(), receipt.Link)

		dry := db.Session(&gorm.Session{DryRun: true})
		assert.Equal(t, []any{objectid.NullID{}}, dry.Create(&Optional{}).Statement.Vars)
		assert.Equal(t, []any{"x"}, dry.Table("receipts").Create(map[string]any{"link": "x"}).Statement.Vars)
	})
}

func TestGORMAMergedRowCanLeaveAReferenceDangling(t *testing.T) {
	type Employee struct {
		ID     objectid.ID `gorm:"size:24"`
		Name   string      `gorm:"size:20;uniqueIndex"`
		State  string
		BossID *objectid.ID `gorm:"size:24"`
		Boss   *Employee
	}
	onDatabase(t, "MySQL", []any{&Employee{}}, func(t *testing.T, db, _ *gorm.DB) {
		require.NoError(t, db.Create(&Employee{ID: known, Name: "boss"}).Error)
		boss := &Employee{Name: "boss"}
		require.NoError(t, db.Clauses(updateIt).Create([]*Employee{boss, {Name: "new", Boss: boss}}).Error)
		stored := must(gorm.G[Employee](db).Where("name = ?", "new").First(t.Context()))(t)
		require.NotNil(t, stored.BossID)
		assert.Zero(t, db.Find(&[]Employee{}, "id = ?", stored.BossID).RowsAffected)
	})
}

// In each of these, GORM's own save of the associated rows skips one of them.
var partlySkipped = map[string]func(name string) []Order{
	"a shared new parent": func(name string) []Order {
		shared := &Customer{Name: name}
		return []Order{{Name: name + "1", Customer: shared}, {Name: name + "2", Customer: shared}}
	},
	"an old and a new tag": func(name string) []Order {
		return []Order{{Name: name, Watchers: []Customer{{objectid.Binary{ID: known}, "old"}, {Name: name}}}}
	},
}

func TestGORMAssociationSavesMayNeedASelect(t *testing.T) {
	const hidden = `GRANT ALL ON orders, customers, order_watchers TO writer;
		ALTER TABLE customers ENABLE ROW LEVEL SECURITY; CREATE POLICY drop_box ON customers FOR INSERT WITH CHECK (true)`
	for setUp, want := range map[string]string{
		"GRANT INSERT ON orders, customers, order_watchers TO writer": "needs a SELECT",
		hidden: "was not inserted",
	} {
		asWriter(t, setUp, func(t *testing.T, bare *gorm.DB, begin func(*trial) *gorm.DB) {
			for name, orders := range partlySkipped {
				transcript(t, bare, []gorm.Plugin{gormplugin.Plugin{}}, func(r *trial) {
					r.ok(r.other.Create(&Customer{objectid.Binary{ID: known}, "old"}))
					tx := begin(r)
					defer tx.Rollback()
					assert.ErrorContains(t, tx.Create(orders("a")).Error, want, name)
				})
			}
		})
	}
}

func TestGORMTheSelectCanFailASerializableCommit(t *testing.T) {
	onDatabase(t, "PostgreSQL", orderModels, func(t *testing.T, db, bare *gorm.DB) {
		for name, db := range map[string]*gorm.DB{"plugin": db, "hook": bare} {
			serializable := &sql.TxOptions{Isolation: sql.LevelSerializable}
			one, two := db.Begin(serializable), db.Begin(serializable)
			var err error
			for i, tx := range []*gorm.DB{one, two, one, two} {
				err = cmp.Or(err, tx.Create(partlySkipped["a shared new parent"](name+string(rune('a'+i)))).Error)
			}
			err = cmp.Or(err, one.Commit().Error, two.Commit().Error)
			if name == "plugin" {
				assert.ErrorContains(t, err, "could not serialize")
			} else {
				assert.NoError(t, err)
			}
		}
	})
}
