CREATE OR REPLACE TEMPORARY VIEW t AS SELECT j, try_parse_json(j) AS v FROM VALUES
  ('1'), ('1.50'), ('100.0'), ('-0.0'), ('1e3'), ('1E-7'), ('123456789012345678901'), ('"12"'), ('"2020-01-02"'), ('true'), ('null'),
  ('[1,"x",null,2.5]'), ('{"b":1,"a":"x\\n","é":[]}'), ('{"a":1,"a":2}'), (''), ('1 2'), ('{}'), ('[{"a":1},{"b":null}]'), ('{''a'':1}'),
  ('0.1234567890123456789012345678901234567890'), (NULL) t(j);

SELECT
  j, string(v) AS c1, to_json(v) AS c2, try_cast(v AS INT) AS c3, try_cast(v AS DOUBLE) AS c4, try_cast(v AS BOOLEAN) AS c5,
  try_cast(v AS DECIMAL(5, 1)) AS c6, try_cast(v AS DATE) AS c7, try_cast(v AS TIMESTAMP) AS c8, try_cast(v AS ARRAY<INT>) AS c9,
  try_cast(v AS STRUCT<a: INT, b: STRING>) AS c10, to_json(try_cast(v AS MAP<STRING, VARIANT>)) AS c11, is_variant_null(v) AS c12,
  v:a::STRING, try_variant_get(v, '$[1]', 'int'), variant_get(v, '$[0].a', 'bigint'), to_json(CAST(j AS VARIANT)) AS c13,
  to_json(parse_json(to_json(struct(v, length(j) AS n)))) AS c14, to_json(CAST(length(j) AS VARIANT)) AS c15
FROM t;

SELECT j, pos, key, to_json(value) AS part FROM t, LATERAL variant_explode(v);

SELECT j, pos, key FROM t, LATERAL variant_explode_outer(v);

SELECT parse_json(j) IS NULL FROM t;

SELECT CAST(v AS INT) FROM t;

SELECT DISTINCT v FROM t;
