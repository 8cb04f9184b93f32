SELECT
  array(1, 2.5, NULL) AS c1, array() AS c2, array('a', NULL) AS c3, array(array(1), array(2L)) AS c4,
  map('a', 1, 'b', 2.5) AS c5, named_struct('a', 1, 'b', array('x')) AS c6,
  named_struct('a', 1.5 * 2, 'B', 'x').a AS c7, size(map(1, 2)) AS c8, size(array()) AS c9, size(NULL) AS c10,
  map() AS c11;

SELECT
  size(a) AS c1, cardinality(a) AS c2, a[0] AS c3, a[b] AS c4, element_at(a, -1) AS c5, element_at(a, b + 1) AS c6,
  reverse(a) AS c7, concat(a, array(1.5)) AS c8, a || a AS c9
FROM VALUES (array(1, NULL, 3), 2), (array(4), NULL), (NULL, 5) t(a, b);

SELECT
  a['x'] AS c1, a[b] AS c2, element_at(a, b) AS c3, size(a) AS c4
FROM VALUES (map('x', 1, 'y', NULL), 'y'), (map('z', 2), 'z'), (map('z', 2), NULL), (NULL, 'x') t(a, b);

SELECT a[2] AS c1 FROM VALUES (array(1, 2)) t(a);

SELECT a[-1] AS c1 FROM VALUES (array(1, 2)) t(a);

SELECT element_at(a, 0) AS c1 FROM VALUES (array(1, 2)) t(a);

SELECT map(a, 1, a, 2) AS c1 FROM VALUES (1) t(a);

SELECT array(1, DATE '2020-01-01') AS c1;
