package interop

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

// This reads each column type, and its CHECK, from docs/sql.md.
func TestTheDocumentedKeyColumnsRefuseTheZeroID(t *testing.T) {
	page := string(must(os.ReadFile("../docs/sql.md"))(t))
	textCheck := regexp.MustCompile("`(CHECK \\(id <> '0+'\\))`").FindStringSubmatch(page)
	require.NotEmpty(t, textCheck)

	for name, c := range map[string]connection{
		"PostgreSQL": openSQL(t, "pgx", address(t, postgresVariable)),
		"MySQL":      openSQL(t, "mysql", address(t, mySQLVariable)),
		"MariaDB":    openSQL(t, "mysql", address(t, mariaDBVariable)),
		"SQLite":     openSQL(t, "sqlite", ":memory:"),
	} {
		columns := regexp.MustCompile(`(?m)^\| [\w, ]*`+name+"[\\w, ]* \\| `(.*?)`").FindAllStringSubmatch(page, -1)
		require.Len(t, columns, 2, "%s has a text column and a binary one", name)
		for definition, values := range map[string][2]any{
			columns[0][1] + " " + textCheck[1]: {known, UserID{}},
			columns[1][1]:                      {objectid.Binary{ID: known}, objectid.Binary{}},
		} {
			require.NoError(t, c.exec("CREATE TEMPORARY TABLE checked (id "+definition+", PRIMARY KEY (id))"), name)
			assert.NoError(t, c.exec("INSERT INTO checked VALUES ($1)", values[0]), name)
			assert.Regexp(t, "(?i)constraint", c.exec("INSERT INTO checked VALUES ($1)", values[1]), name)
			assert.Equal(t, []int{1}, column[int](t, c, "SELECT count(*) FROM checked"), name)
			require.NoError(t, c.exec("DROP TABLE checked"))
		}
	}
}
