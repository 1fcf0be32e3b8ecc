package interop

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/driver/mysql"
	"gorm.io/driver/postgres"
	"gorm.io/driver/sqlite"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/adapters/gormplugin"
)

type Account struct {
	ID      objectid.ID           `gorm:"primaryKey;size:24"`
	Owner   objectid.Of[User]     `gorm:"size:24;uniqueIndex"`
	Manager objectid.NullOf[User] `gorm:"size:24"`
}

// The set-up of the plugin's README.

func open(dialector gorm.Dialector) (*gorm.DB, error) {
	db, err := gorm.Open(dialector)
	if err != nil {
		return nil, err
	}
	return db, db.Use(gormplugin.Plugin{})
}

var dialectors = map[string]func(*testing.T) gorm.Dialector{
	"MariaDB":    func(t *testing.T) gorm.Dialector { return mysql.Open(address(t, mariaDBVariable) + "?parseTime=true") },
	"MySQL":      func(t *testing.T) gorm.Dialector { return mysql.Open(address(t, mySQLVariable) + "?parseTime=true") },
	"PostgreSQL": func(t *testing.T) gorm.Dialector { return postgres.Open(address(t, postgresVariable)) },
	"SQLite": func(t *testing.T) gorm.Dialector {
		file := filepath.Join(t.TempDir(), "db")
		return sqlite.New(sqlite.Config{DriverName: "sqlite", DSN: file + "?_pragma=synchronous(off)"})
	},
}

// isMySQL is false for MariaDB, whose dialector has the same name.
func isMySQL(db *gorm.DB) bool { return db.Name() == "mysql" && !hasReturning(db) }

func hasReturning(db *gorm.DB) bool {
	return slices.Contains(db.Callback().Create().Clauses, "RETURNING")
}

// all returns every row of a model.
func all[T any](t *testing.T, db *gorm.DB) []T { return must(gorm.G[T](db).Find(t.Context()))(t) }

// onEachDatabase runs test with tables for models. It gets a connection with the
// plugin and one without.
func onEachDatabase(t *testing.T, models []any, test func(t *testing.T, db, bare *gorm.DB)) {
	for name := range dialectors {
		onDatabase(t, name, models, test)
	}
}

func onDatabase(t *testing.T, name string, models []any, test func(t *testing.T, db, bare *gorm.DB)) {
	t.Run(name, func(t *testing.T) {
		source := dialectors[name](t)
		db, bare := must(open(source))(t), must(gorm.Open(source))(t)
		db.Logger, bare.Logger = logger.Discard, logger.Discard
		db.DisableForeignKeyConstraintWhenMigrating = true // so that the database hides no orphan
		t.Cleanup(func() {
			for _, table := range must(db.Migrator().GetTables())(t) {
				if table != "sqlite_sequence" {
					assert.NoError(t, db.Migrator().DropTable(table))
				}
			}
			assert.NoError(t, must(db.DB())(t).Close())
			assert.NoError(t, must(bare.DB())(t).Close())
		})
		require.NoError(t, db.AutoMigrate(models...))
		test(t, db, bare)
	})
}

func needSQLServers(t *testing.T) {
	for _, variable := range []string{mariaDBVariable, mySQLVariable, postgresVariable} {
		address(t, variable)
	}
}

// These are the folders of the modules that require those versions of GORM.
const oldestGORM, newestGORM = "../adapters/gormplugin", "."

// buildWithGORM builds a program outside the checkout, and returns its path. It has the
// GORM of the module in the folder gormOf, and this module's drivers.
func buildWithGORM(t *testing.T, source, gormOf string, flags ...string) string {
	app, checkout := t.TempDir(), must(filepath.Abs(".."))(t)
	for to, from := range map[string]string{"main.go": source, "go.mod": "go.mod", "go.sum": "go.sum"} {
		content := strings.ReplaceAll(string(must(os.ReadFile(from))(t)), "=> ..", "=> "+checkout)
		require.NoError(t, os.WriteFile(filepath.Join(app, to), []byte(content), 0o600))
	}
	gormVersion := strings.TrimSpace(in(t, gormOf)("go", "list", "-m", "-f", "{{.Version}}", "gorm.io/gorm"))
	run := in(t, app)
	run("go", "mod", "edit", "-module", "app", "-replace", "gorm.io/gorm=gorm.io/gorm@"+gormVersion)
	run(append([]string{"go", "build", "-mod=mod", "-o", "app"}, flags...)...)
	return filepath.Join(app, "app")
}
