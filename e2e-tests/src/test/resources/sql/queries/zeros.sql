-- An aggregate that picks a value keeps the sign of each zero within it.
CREATE TEMPORARY VIEW held AS SELECT k, d, array(d, NULL, -d) AS a, named_struct('s', 'x', 'f', float(d), 'n', array(array(d), NULL, array())) AS s, map('m', named_struct('d', d)) AS m FROM VALUES (1, double('-0.0')), (2, double('NaN')), (3, NULL) AS t(k, d);
SELECT k, first(d) AS d, last(d, true) AS e, first(a) AS a, last(s) AS s, any_value(m) AS m, first(a, true) AS b, last(a, true) AS c FROM held GROUP BY k;
SELECT k, min(a) AS a, max(s) AS s, max_by(m, k) AS m, min_by(a, k, 2) AS b, first(if(k = 3, NULL, s), true) AS t, max_by(if(k = 3, NULL, m), k) AS n FROM held GROUP BY k;
SELECT k, first(a) OVER (ORDER BY k) AS a, min(s) OVER (ORDER BY k) AS s FROM held;
