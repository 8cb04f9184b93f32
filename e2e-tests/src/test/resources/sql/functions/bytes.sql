CREATE OR REPLACE TEMPORARY VIEW t AS SELECT * FROM VALUES
  (X'C3A941', X'A9', 'Robert', 2, 1.5D), (X'', X'', '', 0, -0.0D), (X'00FF10', X'10', 'Ünï ''x''', -2, double('NaN')),
  (X'4142434445', X'4142', 'Ashcraft is here. So, too!', 7, 1E300), (NULL, NULL, NULL, NULL, NULL) t(b, p, s, n, d);

SELECT
  hex(substring(b, n, 2)) AS c1, hex(left(b, n)) AS c2, hex(reverse(b)) AS c3, hex(overlay(b, p, 2)) AS c4,
  hex(lpad(b, n + 2)) AS c5, hex(rpad(b, n + 2, p)) AS c6, contains(b, p) AS c7, startswith(b, p) AS c8, endswith(b, p) AS c9,
  is_valid_utf8(b) AS c10, make_valid_utf8(b) AS c11, try_validate_utf8(b) AS c12, validate_utf8(s) AS c13,
  to_base32(b) AS c14, hex(from_base32(to_base32(b))) AS c15, hex(to_binary(hex(b))) AS c16,
  hex(try_to_binary(s, 'base64')) AS c17, to_char(b, 'hex') AS c18, bitmap_count(b) AS c19, upper(binary(s)) AS c20
FROM t;

SELECT
  hex(aes_encrypt(b, '0123456789abcdef', 'ECB')) AS c1,
  hex(aes_decrypt(aes_encrypt(b, '0123456789abcdef'), '0123456789abcdef')) AS c2,
  hex(aes_encrypt(b, '0123456789abcdef', 'GCM', 'DEFAULT', '0123456789ab', p)) AS c3,
  hex(aes_encrypt(b, '0123456789abcdef', 'cbc', 'PKCS', '0123456789abcdef')) AS c4,
  hex(try_aes_decrypt(b, '0123456789abcdef')) AS c5, hex(hmac('key', b)) AS c6, hex(hmac('key', s, 'sha1')) AS c7, sha(s) AS c8
FROM t;

SELECT count(DISTINCT aes_encrypt(coalesce(left(s, 0), ''), '0123456789abcdef')) AS vectors FROM t;

SELECT
  hash(b) AS c1, hash(s, n, d) AS c2, hash(tinyint(n), smallint(n), bigint(n), float(d), boolean(n)) AS c3,
  hash(decimal(n), CAST(n AS DECIMAL(30, 5)), array(s, NULL), struct(n, array(d))) AS c4,
  hash(date_from_unix_date(n), timestamp_seconds(n), INTERVAL 1 DAY * n, INTERVAL 1 YEAR * n, INTERVAL 3 DAY) AS c5,
  xxhash64(b) AS c6, xxhash64(s, n, d, repeat(s, 9)) AS c7, xxhash64(tinyint(n), bigint(n), float(d), boolean(n)) AS c8,
  xxhash64(decimal(n), CAST(n AS DECIMAL(30, 5)), array(s, NULL), struct(n, array(d)), date_from_unix_date(n)) AS c9,
  hash(n, s) AS c10, hash(bigint(n), 1) AS c11, xxhash64(s, n) AS c12, xxhash64(bigint(n)) AS c13
FROM t;

SELECT
  soundex(s) AS c1, quote(s) AS c2, sentences(s) AS c3, jaro_winkler_similarity(s, 'Rupert') AS c4,
  jaro_winkler_similarity(s, 'Ashtray') AS c5, instr(s, 'r', n) AS c6, instr(s, 'o', n, 2) AS c7,
  decode(n, 2, 'two', NULL, 'none', 'other') AS c8, acosh(d) AS c9, asinh(d) AS c10, atanh(d / 2) AS c11,
  bitmap_bit_position(n * 20000) AS c12, bitmap_bucket_number(n * 20000) AS c13, assert_true(n < 9 OR n IS NULL) AS c14,
  if(n > 9, raise_error(s), n) AS c15, char_length(s) AS c16, character_length(s) AS c17, len(s) AS c18, lcase(s) AS c19,
  ucase(s) AS c20, like(s, 'R%') AS c21, ilike(s, 'r%') AS c22, rlike(s, 'o.') AS c23, regexp(s, 'o.') AS c24,
  isnull(s) AS c25, isnotnull(s) AS c26, positive(n) AS c27, double(n) AS c28, try_to_date(s) AS c29
FROM t;

SELECT if(n > 5, raise_error(s), array(n)) FROM t;

SELECT assert_true(n < 5, s) FROM t;

SELECT aes_decrypt(b, '0123456789abcdef') FROM t;

SELECT
  v, to_char(v, '9999') AS c1, to_char(v, '0000') AS c2, to_char(v, '9G999D99') AS c3, to_char(v, 'S9999.99') AS c4,
  to_char(v, '9999.00S') AS c5, to_char(v, 'MI9999.9') AS c6, to_char(v, '9999.99MI') AS c7, to_char(v, '9999.99PR') AS c8,
  to_char(v, '$9,999.90') AS c9, to_char(v, 'S$0,000.09') AS c10, to_char(v, '.99') AS c11, to_char(v, '99.') AS c12,
  to_char(v, '9,099') AS c13, to_char(v, '0,999') AS c14, to_char(v, '99S') AS c15, to_varchar(v, '99.PR') AS c16,
  to_char(v, '99MI') AS c17, to_char(v, '$99.9PR') AS c18
FROM VALUES (0), (0.5), (-0.5), (12), (-12), (-12.3), (12.34), (1234), (-1234.5), (123456), (0.001), (NULL) t(v);

SELECT
  v, try_to_number(v, '999') AS c1, try_to_number(v, '000') AS c2, try_to_number(v, '9,999.99') AS c3,
  try_to_number(v, 'S999.00') AS c4, try_to_number(v, '999PR') AS c5, try_to_number(v, '$999') AS c6,
  try_to_number(v, '999MI') AS c7, try_to_number(v, '99,099') AS c8, to_number(left(v, 0) || '1.5', '9.99') AS c9
FROM VALUES (''), ('1'), (' 1 2 '), ('012'), ('1,234.5'), ('1234'), (',123'), ('1,2'), ('.'), ('.5'), ('1.'), ('-'), ('+ 1.123'),
  ('<1>'), ('<1'), ('1>'), ('$1'), ('1-'), ('1.2,3'), ('1,'), ('1,,123'), (NULL) t(v);

SELECT
  xpath(x, 'a/b/text()') AS c1, xpath_string(x, 'a/b') AS c2, xpath_boolean(x, 'a/c') AS c3, xpath_short(x, 'sum(a/b)') AS c4,
  xpath_int(x, 'a/b') AS c5, xpath_long(x, 'count(//b)') AS c6, xpath_float(x, 'a/b') AS c7, xpath_double(x, 'a/b[2]') AS c8,
  xpath_number(x, 'a/@n') AS c9, xpath(x, 'a/b') AS c10
FROM VALUES ('<a n="2"><b>1.5</b><b>70000</b></a>'), ('<a><c/></a>'), (''), (NULL),
  ('<!DOCTYPE a [<!ENTITY e SYSTEM "file:///no/such/file">]><a><b>1&e;</b></a>') t(x);
