-- name: Create :one
INSERT INTO notes (id, parent, author, editor) VALUES ($1, $2, $3, $4) RETURNING *;

-- name: Get :one
SELECT * FROM notes WHERE id = $1;

-- name: List :many
-- sqlc.slice gives the list the column's Go type. With a cast to text[], it is a []string.
SELECT * FROM notes WHERE id = ANY(sqlc.slice(ids)) ORDER BY id;

-- name: Page :many
SELECT * FROM notes WHERE id > sqlc.arg(after) ORDER BY id LIMIT sqlc.arg(size);
