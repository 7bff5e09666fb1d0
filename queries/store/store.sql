-- name: attach
-- With row groups of the default size, each load would compress those before it again.
ATTACH {path} AS store (TYPE duckdb, ROW_GROUP_SIZE {rows}, {mode});
USE store

-- name: detach
USE memory;
DETACH store

-- name: limit_memory
SET memory_limit = {most}

-- name: storage
-- The oldest that can compress text with zstd, without which a store is four times the size.
STORAGE_VERSION 'v1.2.0'

-- name: mapped
-- Copying a large store's blocks into memory would be a fifth of the time of a question.
READ_ONLY, IO_MODE 'MMAP'

-- name: copy_to
ATTACH {path} AS copy (TYPE duckdb, ROW_GROUP_SIZE 16384, {store.storage});
COPY FROM DATABASE store TO copy;
CHECKPOINT copy;
DETACH copy

-- name: scratch
ATTACH ':memory:' AS store;
USE store

-- name: version
SELECT max(schema_version) FROM store.main.handaudit

-- name: create
CREATE TABLE handaudit (schema_version INTEGER NOT NULL, written_by VARCHAR NOT NULL)

-- name: record_version
INSERT INTO handaudit VALUES ($version, $program)

-- name: seal
SET enable_external_access = false;
SET lock_configuration = true

-- name: set_variable
SET VARIABLE {name} = $value

-- name: is_empty
SELECT NOT EXISTS (FROM hands) AND NOT EXISTS (FROM summaries)

-- name: columns
SELECT table_name, column_name FROM information_schema.columns WHERE table_catalog = 'store'

-- name: columns_of
SELECT name, type FROM pragma_table_info($table) ORDER BY cid

-- name: seat_columns
FROM player_hands LIMIT 0

-- name: add_count
-- The hands that are stored already have no chances at a new rate until `reaudit` counts them.
ALTER TABLE player_hands ADD COLUMN {column} USMALLINT DEFAULT 0

-- name: checkpoint
CHECKPOINT store
