CREATE OR REPLACE TEMPORARY VIEW t AS SELECT * FROM VALUES
  (array(3, 1, NULL, 3, 2, NULL), array(2, NULL, 5), 3, map('a', 1, 'b', NULL)), (array(1, 2), array(4), -2, map('c', 3)),
  (array(5, 4, 5), array(NULL), 1, map()), (array(), array(1), 7, map('a', 7)), (array(1), NULL, NULL, NULL),
  (NULL, array(), -9, map('z', 0)) t(a, b, n, m);

SELECT
  array_append(a, n) AS c1, array_prepend(a, n) AS c2, array_remove(a, n) AS c3, array_position(a, n) AS c4,
  array_compact(a) AS c5, array_distinct(a) AS c6, array_union(a, b) AS c7, array_except(a, b) AS c8,
  array_intersect(a, b) AS c9, arrays_overlap(a, b) AS c10, slice(a, n, 2) AS c11, flatten(array(a, b)) AS c12,
  array_repeat(n, n) AS c13, array_max(a) AS c14, array_min(a) AS c15, array_size(a) AS c16, array_sort(a) AS c17,
  get(a, n) AS c18, try_element_at(a, n) AS c19, sequence(1, n) AS c20, sequence(0, n, n) AS c21
FROM t;

SELECT
  map_entries(m) AS c1, map_contains_key(m, 'a') AS c2, map_from_arrays(map_keys(m), map_values(m)) AS c3,
  map_from_entries(map_entries(m)) AS c4, map_concat(m, map('k', n)) AS c5, try_element_at(m, 'a') AS c6,
  map_filter(m, (k, v) -> v < n) AS c7, transform_keys(m, (k, v) -> upper(k)) AS c8,
  transform_values(m, (k, v) -> concat(k, v + n)) AS c9
FROM t;

SELECT
  transform(a, x -> x * 1.5 + n) AS c1, transform(a, (x, i) -> i) AS c2, filter(a, x -> x > n) AS c3,
  filter(a, (x, i) -> i % 2 = 0) AS c4, exists(a, x -> x = n) AS c5, forall(a, x -> x > 0) AS c6,
  aggregate(a, 0, (s, x) -> s + coalesce(x, n)) AS c7, reduce(a, '', (s, x) -> concat_ws('-', s, x), s -> length(s)) AS c8,
  zip_with(a, b, (x, y) -> x + y) AS c9, transform(a, x -> filter(b, y -> y > x)) AS c10,
  transform(a, n -> transform(b, n -> n)) AS c11, transform(a, x -> 7) AS c12, transform(a, x -> x IN (1, 2, 4, 6, 8, 9, n)) AS c13,
  aggregate(a, CAST(0 AS DECIMAL(38,2)), (s, x) -> s + 1.25) AS c14, transform(a, x -> try_divide(6, x - 1)) AS c15,
  aggregate(a, 0, (s, x) -> s + size(filter(b, y -> y > x))) AS c16
FROM t;

SELECT size(filter(a, x -> x > 1)) AS k, count(*) AS c1, transform(sort_array(collect_list(n)), x -> 1) AS c2 FROM t
WHERE exists(a, x -> x = 1) GROUP BY size(filter(a, x -> x > 1));

SELECT
  array_distinct(a) AS c1, array_max(a) AS c2, array_position(a, double('nan')) AS c3, array_remove(a, 0D) AS c4,
  array_except(a, array(0D)) AS c5, arrays_overlap(a, array(double('nan'))) AS c6
FROM VALUES (array(-0D, double('nan'), 0D, double('nan'), 1D)) t(a);

SELECT
  sequence(d, d + 2) AS c1, sequence(d, d - 14, INTERVAL -1 WEEK) AS c2, sequence(d, d + 89, INTERVAL 1 MONTH) AS c3,
  sequence(timestamp(d), timestamp(d + 1), INTERVAL 12 HOURS) AS c4, str_to_map(s) AS c5, str_to_map(s, ';', '[:=]') AS c6
FROM VALUES (DATE '2024-01-31', 'a:1,b,c:2:3;d=4'), (DATE '1969-12-01', ''), (NULL, NULL) t(d, s);

SELECT sequence(1, 5, n) AS c1 FROM t;

SELECT slice(a, 0, 1) AS c1 FROM t;

SELECT map_concat(m, m) AS c1 FROM t;

SELECT transform(a, (x, y, z) -> x) AS c1 FROM t;
