SELECT
  upper(a) AS c1, lower(a) AS c2, length(a) AS c3, octet_length(a) AS c4, reverse(a) AS c5, ascii(a) AS c6,
  repeat(a, 2) AS c7, repeat(a, -1) AS c8, trim(a) AS c9, ltrim(a) AS c10, rtrim(a) AS c11, md5(a) AS c12,
  sha1(a) AS c13
FROM VALUES ('Hello'), ('  Straße İ '), ('ΟΔΟΣ'), ('e\u0301😀'), ('\u00a0x\t'), (''), (NULL) t(a);

SELECT
  sha2(a, 0) AS c1, sha2(a, 224) AS c2, sha2(a, 256) AS c3, sha2(a, 384) AS c4, sha2(a, 512) AS c5, sha2(a, 1) AS c6
FROM VALUES ('é'), (''), (NULL) t(a);

SELECT
  substring(a, b, c) AS c1, substr(a, b) AS c2, left(a, b) AS c3, right(a, b) AS c4, lpad(a, b) AS c5,
  rpad(a, b, 'xé') AS c6, lpad(a, b, '') AS c7, overlay(a PLACING 'XY' FROM b) AS c8,
  overlay(a PLACING 'XY' FROM b FOR c) AS c9, locate('l', a, b) AS c10, locate('', a, b) AS c11
FROM VALUES
  ('hello', 2, 3), ('héllo', 0, 2), ('hello', -2, 1), ('hello', -7, 3), ('héllo', -7, 3), ('hello', 9, 1),
  ('hello', 4, -1), ('hello', 1, 2147483647), ('hello', NULL, 1), ('hello', 1, NULL), ('', 1, 1),
  (NULL, 1, 1) t(a, b, c);

SELECT
  substring(a, 1, 2) AS c1, substring(a FROM 3) AS c2, substring(a, 2, 0) AS c3, trim(BOTH 'ho' FROM a) AS c4,
  trim(LEADING 'h' FROM a) AS c5, trim(TRAILING '' FROM a) AS c6, btrim(a, 'oh') AS c7, length(123.40) AS c8,
  upper(true) AS c9
FROM VALUES ('héllo'), ('h'), (NULL) t(a);

SELECT
  instr(a, b) AS c1, locate(b, a) AS c2, position(b IN a) AS c3, startswith(a, b) AS c4, endswith(a, b) AS c5,
  contains(a, b) AS c6, replace(a, b) AS c7, replace(a, b, '$1') AS c8, split_part(a, b, 1) AS c9,
  split_part(a, b, 2) AS c10, split_part(a, b, -1) AS c11, split_part(a, b, -9) AS c12
FROM VALUES ('é.b.c', '.'), ('aaa', 'aa'), ('abc', ''), ('', ''), ('', 'x'), ('abc', NULL), (NULL, 'a') t(a, b);

SELECT
  concat(a, b) AS c1, a || 1 || 1.50 || 1e10 || DATE '2020-01-01' AS c2, concat(a) AS c3, concat() AS c4,
  concat(a, NULL) AS c5, concat_ws(a, b, NULL, 'z') AS c6, concat_ws(a) AS c7,
  concat_ws(a, array(b, NULL, ''), 1, array()) AS c8, concat_ws('-', b, b) AS c9
FROM VALUES ('-', 'x'), ('', NULL), (NULL, 'x') t(a, b);

SELECT split_part(a, ',', 0) AS c1 FROM VALUES ('a') t(a);

SELECT upper(array(1)) AS c1;

SELECT
  left(a, 1) AS c1, right(a, 1) AS c2, rpad(a, 5, '😀') AS c3, substring(a, 2, 1) AS c4, instr(a, 'x') AS c5,
  trim('e' FROM a) AS c6, a LIKE '__x' AS c7, upper(a) AS c8
FROM VALUES ('e\u0301x'), ('😀😀x'), ('a\u0000x') t(a);

-- Patterns.
SELECT
  a LIKE 'a%' AS c1, a LIKE '_%_' AS c2, a LIKE 'a\\%' AS c3, a LIKE 'a!_%' ESCAPE '!' AS c4, a LIKE '%\\\\%' AS c5,
  a LIKE 'a\\b' ESCAPE '!' AS c6, a ILIKE 'É%' AS c7, a NOT LIKE '%b' AS c8, a LIKE b AS c9,
  a RLIKE '^\\p{L}(?=.)' AS c10
FROM VALUES
  ('a%', 'a\\%'), ('a_b', 'a_b'), ('a\\b', '%'), ('é', '_'), ('a\nb', 'a_b'), ('', ''), ('x', NULL),
  (NULL, '%') t(a, b);

SELECT
  regexp_extract(a, '(\\d+)-(\\d+)?') AS c1, regexp_extract(a, '(\\d+)-(\\d+)?', 2) AS c2,
  regexp_extract(a, '(.)\\1', 0) AS c3, regexp_replace(a, '(\\d)', '<$1>') AS c4, regexp_replace(a, '', '-') AS c5,
  regexp_replace(a, '^\\d', '', 2) AS c6, regexp_replace(a, '$', '!', 4) AS c7, regexp_like(a, '\\d$') AS c8
FROM VALUES ('100-200'), ('12-'), ('none'), (''), (NULL) t(a);

SELECT a LIKE 'a\\b' AS c1 FROM VALUES ('ab') t(a);

SELECT a RLIKE '(' AS c1 FROM VALUES ('ab') t(a);

SELECT regexp_extract(a, 'a', 1) AS c1 FROM VALUES ('ab') t(a);

SELECT regexp_replace(a, 'a', '$2') AS c1 FROM VALUES ('ab') t(a);
