version: "2"
sql:
  - engine: postgresql
    schema: schema.sql
    queries: queries.sql
    gen:
      go:
        package: generated
        out: generated
        sql_package: pgx/v5
        overrides: # one for each column, the nullable ones too
          - column: notes.id
            go_type: github.com/objectid/objectid/interop/stacks/notes.ID
          - column: notes.parent
            go_type: github.com/objectid/objectid/interop/stacks/notes.NullID
          - column: notes.author
            go_type: github.com/objectid/objectid.ID
          - column: notes.editor
            go_type: github.com/objectid/objectid.NullID
