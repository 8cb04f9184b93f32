-- Spark 4.3.0 ran these statements in this folder, with its JVM and session in UTC.
CREATE OR REPLACE TEMPORARY VIEW sample AS SELECT * FROM VALUES
  (1, true, -128Y, -32768S, -2147483648, -9223372036854775808L, float('-3.4028235E38'), -0.0D, -9999999.99, -9999999999999999999999999999.9999999999, '', X'', DATE '0001-01-01', TIMESTAMP '0001-01-01 00:00:00', TIMESTAMP_NTZ '0001-01-01 00:00:00', INTERVAL '-1-2' YEAR TO MONTH, INTERVAL '-3' DAY, INTERVAL '-1 02:03:04.000005' DAY TO SECOND, array(), map(), named_struct('n', null, 'days', null)),
  (2, false, 127Y, 32767S, 2147483647, 9223372036854775807L, float('NaN'), double('Infinity'), 9999999.99, 9999999999999999999999999999.9999999999, 'é\t𝄞', X'00FF', DATE '9999-12-31', TIMESTAMP '9999-12-31 23:59:59.999999', TIMESTAMP_NTZ '9999-12-31 23:59:59.999999', INTERVAL '1-2' YEAR TO MONTH, INTERVAL '3' DAY, INTERVAL '1 02:03:04.000005' DAY TO SECOND, array(array(1, null), null), map('a', 1.50, 'b', null), named_struct('n', 1, 'days', array(DATE '1000-03-01', null))),
  (3, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null),
  (4, true, 0Y, 0S, 0, 0L, 0.1F, 4.9E-324D, 0.10, 0.0000000001, 'x', X'78', DATE '1582-10-04', TIMESTAMP '1500-02-28 12:00:00.123456', TIMESTAMP_NTZ '1969-12-31 23:59:59.5', null, null, null, array(array()), map('', 0.00), named_struct('n', 2, 'days', array(DATE '1582-10-15', DATE '1500-03-01'))),
  (5, null, null, null, null, null, null, null, null, null, null, null, DATE '1969-12-31', TIMESTAMP '1969-12-31 23:59:58.000001', null, null, null, null, null, null, null)
  AS sample(id, truth, tiny, small, whole, big, single, wide, price, vast, words, bytes, day, instant, wall, months, days, span, lists, prices, nested);
INSERT OVERWRITE DIRECTORY 'types/orc' USING orc SELECT /*+ COALESCE(1) */ * FROM sample;
INSERT OVERWRITE DIRECTORY 'types/avro' USING avro SELECT /*+ COALESCE(1) */ * FROM sample;
INSERT OVERWRITE DIRECTORY 'merged/orc/k=1' USING orc SELECT 1 AS id, 'a' AS old, named_struct('x', 1) AS nested;
INSERT OVERWRITE DIRECTORY 'merged/orc/k=2' USING orc SELECT named_struct('y', 'b', 'x', 2) AS nested, 2L AS ID, 2.5D AS new;
INSERT OVERWRITE DIRECTORY 'merged/avro/k=1' USING avro SELECT 1 AS id, 'a' AS old, named_struct('x', 1) AS nested;
INSERT OVERWRITE DIRECTORY 'merged/avro/k=2' USING avro SELECT named_struct('y', 'b', 'x', 2) AS nested, 2L AS ID, 2.5D AS new;
INSERT OVERWRITE DIRECTORY 'unnamed' USING orc SELECT 1 AS _col0, 'a' AS _col1;
INSERT OVERWRITE DIRECTORY 'acid/delta_0000001_0000001_0000' USING orc SELECT 0 AS operation, 1L AS originalTransaction, 0 AS bucket, 0L AS rowId, 1L AS currentTransaction, named_struct('id', 1) AS row;
INSERT OVERWRITE DIRECTORY 'unions' USING avro OPTIONS (avroSchema '{"type":"record","name":"r","fields":[{"name":"whole","type":["int","long"]},{"name":"either","type":["null","int","string"]},{"name":"suit","type":{"type":"enum","name":"s","symbols":["A","B"]}},{"name":"pair","type":{"type":"fixed","name":"f","size":2}},{"name":"price","type":{"type":"bytes","logicalType":"decimal","precision":4,"scale":2}},{"name":"instant","type":{"type":"long","logicalType":"timestamp-millis"}},{"name":"wall","type":{"type":"long","logicalType":"local-timestamp-millis"}}]}')
  SELECT /*+ COALESCE(1) */ whole, either, 'B' AS suit, X'6162' AS pair, -12.34 AS price, TIMESTAMP '1960-01-01 00:00:00.123' AS instant, TIMESTAMP_NTZ '2026-01-01 00:00:00.123' AS wall
  FROM VALUES (1L, named_struct('member0', 7, 'member1', string(null))), (2L, named_struct('member0', null, 'member1', 'x')), (3L, null) AS t(whole, either);
SET spark.sql.avro.datetimeRebaseModeInWrite=LEGACY;
INSERT OVERWRITE DIRECTORY 'hybrid' USING avro SELECT /*+ COALESCE(1) */ id, day, instant, nested FROM sample;
RESET spark.sql.avro.datetimeRebaseModeInWrite;
INSERT OVERWRITE DIRECTORY 'codecs/orc/codec=none' USING orc OPTIONS (compression 'none') SELECT repeat('ab', 100) AS words;
INSERT OVERWRITE DIRECTORY 'codecs/orc/codec=snappy' USING orc OPTIONS (compression 'snappy') SELECT repeat('ab', 100) AS words;
INSERT OVERWRITE DIRECTORY 'codecs/orc/codec=zlib' USING orc OPTIONS (compression 'zlib') SELECT repeat('ab', 100) AS words;
INSERT OVERWRITE DIRECTORY 'codecs/orc/codec=lz4' USING orc OPTIONS (compression 'lz4') SELECT repeat('ab', 100) AS words;
INSERT OVERWRITE DIRECTORY 'codecs/orc/codec=lzo' USING orc OPTIONS (compression 'lzo') SELECT repeat('ab', 100) AS words;
INSERT OVERWRITE DIRECTORY 'codecs/avro/codec=uncompressed' USING avro OPTIONS (compression 'uncompressed') SELECT repeat('ab', 100) AS words;
INSERT OVERWRITE DIRECTORY 'codecs/avro/codec=deflate' USING avro OPTIONS (compression 'deflate') SELECT repeat('ab', 100) AS words;
INSERT OVERWRITE DIRECTORY 'codecs/avro/codec=bzip2' USING avro OPTIONS (compression 'bzip2') SELECT repeat('ab', 100) AS words;
INSERT OVERWRITE DIRECTORY 'codecs/avro/codec=xz' USING avro OPTIONS (compression 'xz') SELECT repeat('ab', 100) AS words;
INSERT OVERWRITE DIRECTORY 'codecs/avro/codec=zstandard' USING avro OPTIONS (compression 'zstandard') SELECT repeat('ab', 100) AS words;
