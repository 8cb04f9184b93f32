CREATE OR REPLACE TEMPORARY VIEW t AS SELECT * FROM VALUES
  (1, array(3, 1, NULL, 2, 9, 4, 1), named_struct('x', 1, 'y', 'b'), map('a', 1, 'b', 2)), (2, array(3), named_struct('x', NULL, 'y', 'z'), map('c', 3)),
  (3, array(NULL, 5), named_struct('x', 1, 'y', NULL), map()), (4, array(), NULL, NULL), (5, NULL, named_struct('x', -1, 'y', ''), map('b', NULL)),
  (6, array(3, NULL), named_struct('x', NULL, 'y', NULL), map('k', 0)) t(id, a, s, m);

SELECT id FROM t ORDER BY a;

SELECT DISTINCT s FROM t ORDER BY s DESC;

SELECT
  id, rank() OVER (ORDER BY s) AS c1, dense_rank() OVER (ORDER BY a DESC) AS c2, percent_rank() OVER (ORDER BY a) AS c3,
  a < array(3, 0) AS c4, s >= named_struct('x', 1, 'y', '') AS c5, greatest(a, array(3, 0)) AS c6, least(a, array(3, 0)) AS c7,
  sort_array(array(a, array(3, 0), NULL), false) AS c8, array_sort(array(s, NULL, named_struct('x', 0, 'y', ''))) AS c9,
  array_max(array(a, array(1))) AS c10, array_min(array(array(s), array())) AS c11, approx_count_distinct(s.x) OVER () AS c12
FROM t;

SELECT min(a) AS c1, max(a) AS c2, min(s) AS c3, max_by(id, s) AS c4, min_by(id, a, 3) AS c5, max_by(s, id, 4) AS c6,
  sort_array(collect_union(array_compact(a))) AS c7, listagg(id) WITHIN GROUP (ORDER BY s) AS c8,
  hex(listagg(binary(s.y), X'00') WITHIN GROUP (ORDER BY id)) AS c9, max_by(id, id, 2) FILTER (WHERE id > 9) AS c10
FROM t;

SELECT
  id, array_sort(a, (l, r) -> coalesce(r, 0) % 3 - coalesce(l, 0) % 3) AS c1,
  array_sort(sequence(1, id * 7), (l, r) -> l * id % 5 - r * id % 5) AS c2, arrays_zip(a, array(id, 0)) AS c3,
  array_insert(a, id, 7) AS c4, array_insert(a, -id - 1, NULL) AS c5, sort_array(shuffle(a)) AS c6,
  map_zip_with(m, map('b', id), (k, x, y) -> concat(k, coalesce(x, 0), y)) AS c7
FROM t;

SELECT id, inline(array(s, s)) FROM t;

SELECT id, inline_outer(if(id > 3, NULL, array(s))) FROM t;

SELECT stack(2, id, s.y, s.x) FROM t;

SELECT id, json_tuple(to_json(s), 'y', 'x', s.y) FROM t;

SELECT id, counter_diff(s.x + 1) OVER (ORDER BY id) AS c1, counter_diff(id, timestamp_seconds(id DIV 3)) OVER (ORDER BY id) AS c2 FROM t;

SELECT
  vector_norm(v) AS c1, vector_norm(v, 1F) AS c2, vector_normalize(v) AS c3, vector_inner_product(v, w) AS c4,
  vector_l2_distance(v, w) AS c5, vector_cosine_similarity(v, w) AS c6
FROM (SELECT array(float(s.x), float(id / 7)) AS v, array(float(id - 1), 0F) AS w FROM t);

SELECT id, transform(a, id) AS c1, aggregate(a, (0 AS total, 0 AS n), (s, x) -> (s.total + coalesce(x, 0), s.n + 1)) AS c2, arrays_zip(a, NULL) AS c3 FROM t;
