-- The steps of benchmarks/interop. Each statement starts with who runs it:
--   spark: or pintail:   that engine, on the tables that both share through a REST catalogue
--   each:                Spark with X as s in the names, and then Pintail with X as p
--   both:                a query, whose answers from the two engines must be the same and have rows
--   twins:               a query with X in the names, which must give those same rows for s and p on both engines
--   folder FORMAT:       a query that each engine writes as a folder partitioned by day and tag, for both to read

pintail: CREATE SCHEMA lake;
spark: CREATE TABLE lake.seed USING iceberg AS SELECT * FROM VALUES
  (1, 10L, 1.5F, 0.1D, 12.34, 123456789012.345, 12345678901234567890.123456, 'a/b=c%', X'00FF', true, DATE'2026-01-31',
    TIMESTAMP'2026-01-31 23:59:59.999999', TIMESTAMP_NTZ'2026-01-31 01:02:03', array(1, NULL), map('k', 1), named_struct('x', 1, 'y', array('p'))),
  (-7, -9000000000L, float('NaN'), -0.0D, -0.05, -1.001, -0.000001, 'żółć 🦆 and over sixteen characters', X'', false, DATE'1969-12-31',
    TIMESTAMP'1969-12-31 23:00:00.5', TIMESTAMP_NTZ'1900-01-01 00:00:00', array(), map(), named_struct('x', NULL, 'y', NULL)),
  (2147483647, 0L, float('-Infinity'), 1E300D, 0, 0, 0, '', X'7F', true, DATE'1970-01-01',
    TIMESTAMP'1970-01-01 00:00:00', TIMESTAMP_NTZ'9999-12-31 23:59:59', NULL, NULL, NULL),
  (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
  AS t(i, l, f, d, small, medium, large, s, b, flag, day, ts, ntz, a, m, r);
both: SELECT * FROM lake.seed;

-- Every type, and bounds that Spark skips files by.
each: CREATE TABLE lake.X_types USING iceberg AS SELECT * FROM lake.seed;
twins: SELECT * FROM lake.X_types;
twins: SELECT i FROM lake.X_types WHERE i = -7 AND l < 0 AND small = -0.05 AND medium < 0 AND large < 0 AND s > 'żółć 🦆 and over sixteen' AND NOT flag;
twins: SELECT i FROM lake.X_types WHERE day = DATE'2026-01-31' AND ts > TIMESTAMP'2026-01-31 23:59:59' AND large > 12345678901234567890 AND b = X'00FF';
twins: SELECT i FROM lake.X_types WHERE isnan(f) OR s IS NULL;

-- Every transform gives the partition values that Spark gives.
each: CREATE TABLE lake.X_identity USING iceberg PARTITIONED BY (i, l, small, s, flag, day, ts, ntz, b) AS SELECT * FROM lake.seed;
each: CREATE TABLE lake.X_bucket USING iceberg PARTITIONED BY (bucket(97, i), bucket(97, l), bucket(97, small), bucket(97, large), bucket(97, s), bucket(97, b), bucket(97, day), bucket(97, ts)) AS SELECT * FROM lake.seed;
each: CREATE TABLE lake.X_truncate USING iceberg PARTITIONED BY (truncate(10, i), truncate(1000, l), truncate(50, medium), truncate(6, s), years(day), months(ts), days(ntz)) AS SELECT * FROM lake.seed;
each: CREATE TABLE lake.X_hours USING iceberg PARTITIONED BY (hours(ts), months(day), years(ntz)) AS SELECT * FROM lake.seed;
spark: CREATE TABLE lake.mismatches USING iceberg AS SELECT count(*) AS partitions FROM (
  (SELECT string(partition) FROM lake.p_identity.files EXCEPT SELECT string(partition) FROM lake.s_identity.files) UNION ALL
  (SELECT string(partition) FROM lake.p_bucket.files EXCEPT SELECT string(partition) FROM lake.s_bucket.files) UNION ALL
  (SELECT string(partition) FROM lake.p_truncate.files EXCEPT SELECT string(partition) FROM lake.s_truncate.files) UNION ALL
  (SELECT string(partition) FROM lake.p_hours.files EXCEPT SELECT string(partition) FROM lake.s_hours.files));
both: SELECT * FROM lake.mismatches WHERE partitions = 0;
twins: SELECT * FROM lake.X_identity;
twins: SELECT i FROM lake.X_bucket WHERE s = 'a/b=c%' OR l IN (-9000000000, 5);
twins: SELECT i FROM lake.X_truncate WHERE i < 0 AND ts < TIMESTAMP'1970-01-01 00:00:00';

-- The same changes leave the same rows.
each: CREATE TABLE lake.X_rows USING iceberg PARTITIONED BY (part) AS SELECT id, nullif(id % 7, 0) AS n, string(id) AS s, int(id % 3) AS part FROM range(300);
each: DELETE FROM lake.X_rows WHERE n > 4;
each: UPDATE lake.X_rows SET s = concat(s, '!'), part = 9 WHERE id IN (SELECT id * 5 FROM range(20));
each: MERGE INTO lake.X_rows t USING (SELECT id * 4 AS id, id % 5 AS n, 'new' AS s, int(id % 4) AS part FROM range(100)) u ON t.id = u.id
  WHEN MATCHED AND u.n = 0 THEN DELETE
  WHEN MATCHED AND u.n = 1 THEN UPDATE SET *
  WHEN MATCHED AND t.n > 1 THEN UPDATE SET n = 100 div u.n
  WHEN NOT MATCHED AND u.n = 2 THEN INSERT (id, part) VALUES (u.id, 7)
  WHEN NOT MATCHED AND u.n > 2 THEN INSERT *
  WHEN NOT MATCHED BY SOURCE AND t.id > 250 THEN DELETE
  WHEN NOT MATCHED BY SOURCE AND t.n IS NULL THEN UPDATE SET n = -1;
each: INSERT OVERWRITE lake.X_rows PARTITION (part = 2) SELECT id, id, 'again' FROM range(3);
each: INSERT OVERWRITE lake.X_rows PARTITION (part = 3) SELECT id, id, '' FROM range(0);
each: ALTER TABLE lake.X_rows ADD COLUMNS (added decimal(5, 1));
each: INSERT INTO lake.X_rows VALUES (1000, 1, 'late', 0, 1.5);
twins: SELECT * FROM lake.X_rows;
pintail: CALL system.rewrite_data_files(table => 'lake.p_rows');
pintail: CALL system.expire_snapshots(table => 'lake.p_rows', older_than => current_timestamp());
twins: SELECT * FROM lake.X_rows;

-- Position deletes, and then deletion vectors, in files of several row groups.
spark: CREATE TABLE lake.deletes USING iceberg TBLPROPERTIES ('write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read', 'write.parquet.row-group-size-bytes' = '4096')
  AS SELECT id, md5(string(id)) AS s FROM range(5000);
spark: DELETE FROM lake.deletes WHERE id % 3 = 0;
spark: UPDATE lake.deletes SET s = 'changed' WHERE id % 10 = 1;
spark: ALTER TABLE lake.deletes CREATE TAG before;
both: SELECT * FROM lake.deletes;
spark: ALTER TABLE lake.deletes SET TBLPROPERTIES ('format-version' = '3');
spark: DELETE FROM lake.deletes WHERE id % 7 = 0 OR id > 4500;
both: SELECT * FROM lake.deletes;
both: SELECT count(*) FROM lake.deletes VERSION AS OF 'before';
both: SELECT snapshot_id, parent_id, operation, committed_at FROM lake.deletes.snapshots;
both: SELECT * FROM lake.deletes.history;
spark: CREATE TABLE lake.s_later USING iceberg AS SELECT * FROM lake.deletes WHERE id % 11 <> 0;
pintail: DELETE FROM lake.deletes WHERE id % 11 = 0;
spark: CREATE TABLE lake.p_later USING iceberg AS SELECT * FROM lake.deletes;
twins: SELECT * FROM lake.X_later;

-- Columns and partitions that have changed since files were written.
spark: CREATE TABLE lake.evolved (id int, old string, gone string, f float, price decimal(5, 2), r struct<a: int, b: string>, l array<struct<x: int, y: int>>, m map<string, struct<v: int, w: int>>)
  USING iceberg PARTITIONED BY (old);
spark: INSERT INTO lake.evolved VALUES (1, 'one', 'x', 0.1, 1.25, struct(1, 'b'), array(struct(1, 2), NULL), map('k', struct(3, 4))), (2, NULL, 'y', NULL, NULL, NULL, NULL, NULL);
spark: ALTER TABLE lake.evolved DROP COLUMNS (gone, r.a, l.element.x, m.value.v);
spark: ALTER TABLE lake.evolved ADD COLUMNS (gone int FIRST, r.a date, l.element.z string);
spark: ALTER TABLE lake.evolved RENAME COLUMN old TO renamed;
spark: ALTER TABLE lake.evolved RENAME COLUMN r.b TO c;
spark: ALTER TABLE lake.evolved ALTER COLUMN id TYPE bigint, f TYPE double, price TYPE decimal(20, 2);
spark: ALTER TABLE lake.evolved DROP PARTITION FIELD renamed;
spark: ALTER TABLE lake.evolved ADD PARTITION FIELD bucket(4, id);
spark: INSERT INTO lake.evolved (gone, id, renamed) VALUES (5, 3000000000, 'one');
pintail: INSERT INTO lake.evolved (id, renamed) VALUES (4, 'four');
both: SELECT * FROM lake.evolved;
both: SELECT id FROM lake.evolved WHERE renamed = 'one' AND id IN (1, 3000000000);

-- Files with no field ids, whose partition column is only in the manifests.
spark: CREATE TABLE spark_catalog.default.plain USING parquet PARTITIONED BY (day) AS SELECT i, s, a, r, day FROM lake.seed WHERE day IS NOT NULL;
spark: CREATE TABLE lake.adopted USING iceberg PARTITIONED BY (day) AS SELECT i, s, a, r, day FROM lake.seed WHERE false;
spark: CALL system.add_files(table => 'lake.adopted', source_table => 'spark_catalog.default.plain');
spark: ALTER TABLE lake.adopted RENAME COLUMN s TO text;
both: SELECT * FROM lake.adopted;

folder parquet: SELECT * EXCEPT (day), tinyint(i % 100) AS tiny, day, coalesce(nullif(s, ''), 'none') AS tag FROM lake.seed;
folder json: SELECT i, l, d, medium, s, flag, date_trunc('second', ts) AS ts, a, r, day, 'a b+é' AS tag FROM lake.seed;
folder csv: SELECT i, l, d, medium, nullif(s, '') AS s, flag, date_trunc('second', ts) AS ts, day, 'x=1/2' AS tag FROM lake.seed;
