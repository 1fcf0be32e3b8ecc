package interop

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// addEvents stores one event for each second after midnight. The oldest ones are sent.
func addEvents(t *testing.T, db *sql.DB, rows, sent int) {
	must(db.Exec(`INSERT INTO events (id, body, sent)
		SELECT to_hex($1::bigint + n) || '0000000000000001', '', n <= $3 FROM generate_series(1, $2::int) n`,
		midnight.Unix(), rows, sent))(t)
}

// rowsRead runs a statement and undoes it. It returns the most rows that any step of the plan read.
func rowsRead(t *testing.T, db *sql.DB, planMode, statement string, arguments ...string) float64 {
	type step struct {
		Kept    float64 `json:"Actual Rows"`
		Dropped float64 `json:"Rows Removed by Filter"`
		Loops   float64 `json:"Actual Loops"`
		Plans   []step
	}
	var most func(step) float64
	most = func(s step) float64 {
		rows := (s.Kept + s.Dropped) * s.Loops
		for _, inner := range s.Plans {
			rows = max(rows, most(inner))
		}
		return rows
	}

	explain := "EXPLAIN (ANALYZE, FORMAT JSON) EXECUTE recipe"
	if len(arguments) > 0 { // EXECUTE takes no placeholders
		explain += "('" + strings.Join(arguments, "', '") + "')"
	}
	tx := must(db.Begin())(t)
	defer func() { assert.NoError(t, tx.Rollback()) }()
	must(tx.Exec(fmt.Sprintf("SET LOCAL plan_cache_mode = %s; PREPARE recipe AS %s", planMode, statement)))(t)
	var text []byte
	require.NoError(t, tx.QueryRow(explain, pgx.QueryExecModeSimpleProtocol).Scan(&text))
	must(tx.Exec("DEALLOCATE recipe"))(t)

	var plans []struct{ Plan step }
	require.NoError(t, json.Unmarshal(text, &plans))
	return most(plans[0].Plan)
}

func TestRecipesScanNoLargeTable(t *testing.T) {
	const sent = 500_000
	db := eventsTable(t)
	must(db.Exec("ALTER TABLE events ADD tenant int GENERATED ALWAYS AS (abs(hashtext(id) % 2000)) STORED"))(t)
	addEvents(t, db, sent+150, sent)
	must(db.Exec("CREATE INDEX ON events (tenant, id)"))(t)
	must(db.Exec("ANALYZE events"))(t)

	page := recipeSQL(t, "SELECT id, body")
	_, claim, _ := strings.Cut(recipeSQL(t, "SKIP LOCKED"), ";")
	first, middle, last := EventID{}.Hex(), at(midnight.Add(sent/2*time.Second)).Hex(), at(time.Now()).Hex()
	for name, c := range map[string]struct {
		statement string
		arguments []string
		rows      int
	}{
		"oldest first": {page, []string{middle, last}, 100},
		"newest first": {strings.Replace(page, "ORDER BY id", "ORDER BY id DESC", 1), []string{first, middle}, 100},
		"one tenant":   {strings.Replace(page, "ORDER BY", "AND tenant = $3 ORDER BY", 1), []string{first, last, "7"}, 100},
		"claim":        {claim, nil, 100},
		"expire":       {recipeSQL(t, "DELETE"), []string{middle}, 1000},
	} {
		// PostgreSQL may change to a generic plan once a prepared statement has run five times.
		for _, mode := range []string{"force_custom_plan", "force_generic_plan"} {
			read := rowsRead(t, db, mode, c.statement, c.arguments...)
			assert.True(t, float64(c.rows) <= read && read <= float64(3*c.rows), "%s with %s read %v rows", name, mode, read)
		}
	}
}
