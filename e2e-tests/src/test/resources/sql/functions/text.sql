SELECT
  translate(a, 'a.aé', 'xy') AS c1, space(n) AS c2, chr(n * 65) AS c3, char(n + 230) AS c4, bit_length(a) AS c5,
  find_in_set(b, 'a,,.,é') AS c6, substring_index(a, b, n) AS c7, levenshtein(a, b) AS c8, levenshtein(a, b, n) AS c9,
  mask(a) AS c10, mask(a, NULL, 'q', 'd', '*') AS c11, luhn_check(a) AS c12, regexp_count(a, '[a-z]') AS c13,
  regexp_substr(a, '[0-9]+') AS c14, regexp_instr(a, 'c') AS c15, regexp_extract_all(a, '(a)|[.,~]', 0) AS c16,
  regexp_extract_all(a, '(a)|[.]') AS c17, elt(1 + abs(n) % 2, a, b) AS c18, typeof(array(n)) AS c19,
  equal_null(a, b) AS c20, nullifzero(n) AS c21, zeroifnull(n) AS c22, length(uuid()) AS c23
FROM VALUES
  ('a.B.c1', '.', 2), ('é😀.c,~', 'é', -1), ('aaaa', 'aa', -2), ('aaaa', 'aa', 3), ('79927398713', 'a,', 0), ('', '', 1),
  (NULL, 'a', 1), ('a', NULL, NULL) t(a, b, n);

SELECT
  hex(a) AS c1, hex(n) AS c2, bin(n) AS c3, hex(unhex(a)) AS c4, base64(repeat(a, 19)) AS c5,
  decode(unbase64(base64(repeat(a, 40))), 'utf-8') = repeat(a, 40) AS c6, hex(encode(a, 'UTF-16')) AS c7,
  decode(encode(a, 'UTF-8'), 'ISO-8859-1') AS c8, conv(a, 16, 2) AS c9, conv(n, 10, -16) AS c10, conv(n, 10, 36) AS c11,
  url_encode(a) AS c12, try_url_decode(a) AS c13, url_decode(url_encode(a)) AS c14, crc32(a) AS c15
FROM VALUES ('abc', 255), (' fé%', -1), ('-1F', 0), ('', 1), (NULL, NULL) t(a, n);

SELECT
  format_number(f, n) AS c1, format_number(d, n) AS c2, format_number(n, '000.0') AS c3,
  format_string('%s|%05d|%.2f|%x|%b', s, n, f, n, n > 0) AS c4, printf('%%') AS c5
FROM VALUES (1234567.125D, 0.5, 2, 'a:é'), (-0.004D, 12345.5, 0, ''), (1e20D, -2.5, -1, NULL), (NULL, NULL, NULL, 'x') t(f, d, n, s);

SELECT
  try_parse_url(u, 'HOST') AS c1, try_parse_url(u, 'PATH') AS c2, try_parse_url(u, 'FILE') AS c3,
  try_parse_url(u, 'QUERY', 'b') AS c4, try_parse_url(u, 'REF') AS c5, try_parse_url(u, 'USERINFO') AS c6,
  try_parse_url(u, 'host') AS c7, parse_url(replace(u, ' '), 'PROTOCOL') AS c8
FROM VALUES ('https://me@example.com:8/a%20b?ab=1&b=2#top'), ('/x?b='), ('a b'), (NULL) t(u);

SELECT
  get_json_object(j, '$.a') AS c1, get_json_object(j, '$.b[1]') AS c2, get_json_object(j, '$.b[*].c') AS c3,
  get_json_object(j, "$['a b']") AS c4, get_json_object(j, '$') AS c5, get_json_object(j, 'a') AS c6,
  get_json_object(j, '$[0][*]') AS c7, json_array_length(j) AS c8, json_object_keys(j) AS c9
FROM VALUES
  ('{"a": "x\\"é", "b": [{"c": "p"}, {"c": 1.10}], "a b": {"z": [1e3, "😀"]}}'), ("{'a': null, 'a': 2, 'b': [{'c': 'p'}, null]}"),
  ('[["x"], 2] rest'), ('{"a": 1, "b": ['), ('{}'), ('"text"'), ('null'), (''), (NULL) t(j);

SELECT
  to_json(struct(s, f, d, DATE '2024-01-02' AS day, TIMESTAMP '2024-01-02 03:04:05.678901' AS at, X'01' AS bytes)) AS c1,
  to_json(array(f)) AS c2, to_json(map('k', struct(s), 'l', NULL)) AS c3, to_json(filter(array(s), x -> x = '')) AS c4
FROM VALUES ('a"\n\u0001é', 1e10D, 0.00000001), ('', double('-inf'), 1.5), (NULL, NULL, NULL) t(s, f, d);

SELECT elt(n, 'a') AS c1 FROM VALUES (2) t(n);

SELECT encode(a, 'US-ASCII') AS c1 FROM VALUES ('é') t(a);

SELECT conv(a, 16, 10) AS c1 FROM VALUES ('1FFFFFFFFFFFFFFFF') t(a);

SELECT parse_url(u, 'HOST') AS c1 FROM VALUES ('a b') t(u);
