SELECT
  split(a, ',') AS c1, split(a, '\\|') AS c2, split(a, '[,|]') AS c3, split(a, ',', 2) AS c4, split(a, '') AS c5,
  split(a, '', 2) AS c6, split(a, b) AS c7, size(split(a, ',', 0)) AS c8, size(split(a, '\\s+')) AS c9, split(a, 'x*') AS c10
FROM VALUES ('a,b|c,,', ','), (',~c,~t ~', 'c'), ('', ''), (' é  ü', NULL), (NULL, ',') t(a, b);

SELECT split(a, '') AS c1, split(a, '😀') AS c2 FROM VALUES ('a😀b') t(a);

SELECT split(a, '(') AS c1 FROM VALUES ('a') t(a);

SELECT
  array_contains(a, b) AS c1, array_contains(a, 3L) AS c2, array_contains(a, 1.0) AS c3, sort_array(a) AS c4,
  sort_array(a, false) AS c5, array_contains(array(double('NaN')), double('NaN')) AS c6,
  sort_array(array(double('NaN'), 1, double('-inf'))) AS c7, sort_array(array('b', 'é', 'B', NULL)) AS c8
FROM VALUES (array(3, NULL, 1), 2), (array(4, 2), 2), (array(4), NULL), (array(), 1), (array(), NULL), (NULL, 5) t(a, b);

SELECT array_contains(array(1), '1') AS c1;

SELECT sort_array(a) AS c1, sort_array(a, false) AS c2
FROM VALUES (array(named_struct('x', 1, 'y', 'b'), NULL, named_struct('x', NULL, 'y', 'c'),
  named_struct('x', 1, 'y', NULL), named_struct('x', 0, 'y', 'z'))), (NULL) t(a);

SELECT array_join(a, b) AS c1, array_join(a, ', ', b) AS c2, array_join(a, '') AS c3, array_join(array(1, 2), b) AS c4
FROM VALUES (array('a', NULL, '', 'b'), 'é'), (array(NULL), '-'), (array(), '-'), (array('a'), NULL), (NULL, '-') t(a, b);

SELECT map_keys(a) AS c1, map_values(a) AS c2 FROM VALUES (map('y', 1.5, 'x', NULL)), (map()), (NULL) t(a);

SELECT initcap(a) AS c1
FROM VALUES ('hELLO  wORLD'), (' a-b c\td 1x'), ('éCOLE ßa ǆx ΟΔΟΣ İI'), (''), (NULL) t(a);

SELECT nanvl(a, b) AS c1, nanvl(float(a), float(b)) AS c2, nanvl(float(a), 1) AS c3, nanvl(1, 2) AS c4
FROM VALUES (double('NaN'), 2.5D), (1D, NULL), (NULL, 3D), (double('NaN'), NULL) t(a, b);

SELECT months_between(a, b) AS c1, months_between(b, a, false) AS c2, months_between(date(a), '2000-01-15') AS c3
FROM VALUES (TIMESTAMP '1997-02-28 10:30:00.9', TIMESTAMP '1996-10-30'), (TIMESTAMP '2020-02-29 01:00:00', TIMESTAMP '2019-11-30'),
  (TIMESTAMP '1960-03-15 23:00:00', TIMESTAMP '2001-01-15'), (NULL, TIMESTAMP '2001-01-15') t(a, b);

SELECT
  k, sort_array(collect_list(a)) AS c1, sort_array(collect_set(a)) AS c2, sort_array(collect_list(DISTINCT a)) AS c3,
  sort_array(array_agg(a) FILTER (WHERE a > 1)) AS c4, size(collect_set(named_struct('x', a))) AS c5,
  sort_array(collect_set(string(a))) AS c6
FROM VALUES (1, 2.5), (1, 1.0), (1, 2.5), (1, NULL), (2, NULL) t(k, a) GROUP BY k;

SELECT collect_list(a) AS c1, collect_set(a) AS c2 FROM VALUES (1) t(a) WHERE a > 1;
