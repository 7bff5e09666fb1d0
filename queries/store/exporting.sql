-- name: tables
SELECT table_name FROM information_schema.tables WHERE table_catalog = 'store' ORDER BY table_name

-- name: parquet
COPY {table} TO {path} (FORMAT parquet, COMPRESSION zstd)

-- name: csv
-- Text is quoted as it is guarded, as DuckDB would quote more cells than need it.
COPY (SELECT {cells} FROM {table}) TO {path} (FORMAT csv, HEADER, QUOTE '', NEW_LINE '\r\n')

-- name: time
replace(strftime({column}, '%Y-%m-%d %H:%M:%S.%f'), '.000000', '')

-- name: text
CASE
    WHEN regexp_matches({column}::VARCHAR, '[",\r\n]') THEN '"' || replace({exporting.guarded}, '"', '""') || '"'
    ELSE {exporting.guarded}
END

-- name: guarded
-- An apostrophe keeps a spreadsheet from running the text as a formula.
CASE
    WHEN regexp_matches({column}::VARCHAR, '^ *[-=+@\t\r\n]') THEN '''' || {column}::VARCHAR
    ELSE {column}::VARCHAR
END
