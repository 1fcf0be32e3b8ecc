package gormplugin

import (
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/callbacks"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/schema"
)

func repairWrite(db *gorm.DB) { _ = db.AddError(repairStatement(db, true)) }

func repairQuery(db *gorm.DB) {
	// GORM builds a subquery as a dry run, and a subquery may choose the rows of a write.
	mayBeSubquery := db.DryRun
	err := repairStatement(db, mayBeSubquery)
	if err != nil && mayBeSubquery {
		// GORM drops a subquery's error but keeps its SQL. So build that, with the refusal in it.
		callbacks.BuildQuerySQL(db)
	}
	_ = db.AddError(err)
}

// repairRow adds no error to db, because GORM's Row would then return nil.
// The refusal in the SQL gives the error instead.
func repairRow(db *gorm.DB) { _ = repairStatement(db, false) }

// repairStatement visits each place where GORM puts a condition that it has built. It
// replaces clauses and never edits them, because other statements may share them.
// Preloads and subqueries are statements of their own.
func repairStatement(db *gorm.DB, writes bool) (err error) {
	if db.Error != nil {
		return nil
	}
	stmt := db.Statement
	r := repairer{model: stmt.Schema, table: stmt.Table, stmt: stmt, writes: writes, err: &err}
	for _, name := range [...]string{"WHERE", "GROUP BY"} {
		if c, ok := stmt.Clauses[name]; ok {
			c.Expression = r.one(c.Expression)
			stmt.Clauses[name] = c
		}
	}
	for i, join := range stmt.Joins {
		if join.On == nil {
			continue
		}
		r.model, r.table = joinedModel(stmt.Schema, join.Name), join.Alias
		stmt.Joins[i].On = &clause.Where{Exprs: r.each(join.On.Exprs)}

		// A join on a subquery has a second copy of its condition, as its last argument.
		if e, ok := join.Expression.(clause.NamedExpr); ok {
			last := len(e.Vars) - 1
			e.Vars = append(e.Vars[:last:last], clause.AndConditions{Exprs: stmt.Joins[i].On.Exprs})
			stmt.Joins[i].Expression = e
		}
	}
	return err
}

// joinedModel returns the model at the end of a path such as "Team.Region", or nil.
func joinedModel(model *schema.Schema, path string) *schema.Schema {
	for name := range strings.SplitSeq(path, ".") {
		if model == nil {
			return nil
		}
		model.Relationships.Mux.RLock()
		relation := model.Relationships.Relations[name]
		model.Relationships.Mux.RUnlock()
		if relation == nil {
			return nil
		}
		model = relation.FieldSchema
	}
	return model
}
