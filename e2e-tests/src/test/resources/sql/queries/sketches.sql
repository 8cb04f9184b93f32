CREATE OR REPLACE TEMPORARY VIEW t AS
SELECT id % 3 AS g, int(nullif(id * 7 % 40, 14)) AS n, concat('k', id % 17) AS s, if(id % 3 = 2, NULL, id / 4) AS d FROM range(60);

SELECT
  g, percentile_approx(n, array(0, 0.3, 0.5, 1)) AS c1, approx_percentile(d, 0.9) AS c2, percentile(n, 0.4, n % 3) AS c3,
  median(make_ym_interval(0, n)) AS c4, percentile_approx(date_from_unix_date(n), 0.5) AS c5, try_sum(make_dt_interval(n)) AS c6,
  try_avg(make_ym_interval(n)) AS c7, histogram_numeric(n % 4, 5) AS c8, approx_top_k(if(n < 8, NULL, least(n, 11)), 2) AS c9,
  hex(count_min_sketch(s, 0.5D, 0.8D, 7)) AS c10, hex(count_min_sketch(n, 0.5D, 0.5D, 1)) AS c11,
  vector_sum(array(float(d), 1F)) AS c12, vector_avg(array(float(g), 0.5F)) AS c13, any(n > 38) AS c14, std(g) AS c15,
  first_value(g) AS c16, approx_count_distinct(s) AS c17
FROM t GROUP BY g;

CREATE OR REPLACE TEMPORARY VIEW sketches AS
SELECT
  g, hll_sketch_agg(n) AS h, hll_sketch_agg(s, 10) AS h10, theta_sketch_agg(n, 4) AS t4, theta_sketch_agg(n) AS t,
  theta_sketch_agg(array(n, 1)) AS ta, theta_sketch_agg(d) AS td, tuple_sketch_agg_double(n, d) AS pd,
  tuple_sketch_agg_integer(n % 9, n, 12, 'max') AS pi, kll_sketch_agg_bigint(n) AS kb, kll_sketch_agg_float(float(n)) AS kf,
  kll_sketch_agg_double(double(n), 100) AS kd, bitmap_construct_agg(n) AS b
FROM t GROUP BY g;

SELECT
  g, hll_sketch_estimate(h) AS c1, hll_sketch_estimate(hll_union(h, h10, true)) AS c2, hex(t4) AS c3, hex(ta) AS c4, hex(td) AS c5,
  theta_sketch_estimate(theta_union(t, td)) AS c6, theta_sketch_estimate(theta_intersection(t, t4)) AS c7,
  theta_sketch_estimate(theta_difference(t, t4)) AS c8, tuple_sketch_estimate_double(pd) AS c9,
  tuple_sketch_estimate_integer(pi) AS c10, tuple_sketch_theta_double(pd) AS c11, tuple_sketch_theta_integer(pi) AS c12,
  tuple_sketch_summary_double(pd, 'min') AS c13, tuple_sketch_summary_integer(pi) AS c14,
  tuple_sketch_summary_double(tuple_union_double(pd, pd)) AS c15, tuple_sketch_summary_integer(tuple_union_integer(pi, pi, 12, 'min')) AS c16,
  tuple_sketch_summary_double(tuple_intersection_double(pd, pd)) AS c17, tuple_sketch_summary_integer(tuple_intersection_integer(pi, pi)) AS c18,
  hex(tuple_difference_double(pd, pd)) AS c19, tuple_sketch_summary_integer(tuple_difference_integer(pi, pi), 'max') AS c20,
  tuple_sketch_summary_double(tuple_union_theta_double(pd, t)) AS c21,
  tuple_sketch_summary_integer(tuple_union_theta_integer(pi, t, 12, 'min')) AS c22,
  tuple_sketch_estimate_double(tuple_intersection_theta_double(pd, t)) AS c23,
  tuple_sketch_summary_integer(tuple_intersection_theta_integer(pi, t, 'alwaysone')) AS c24,
  tuple_sketch_estimate_double(tuple_difference_theta_double(pd, td)) AS c25,
  tuple_sketch_estimate_integer(tuple_difference_theta_integer(pi, t)) AS c26
FROM sketches;

SELECT
  g, kll_sketch_get_n_bigint(kll_sketch_merge_bigint(kb, kb)) AS c1, kll_sketch_get_n_float(kll_sketch_merge_float(kf, kf)) AS c2,
  kll_sketch_get_n_double(kll_sketch_merge_double(kd, kd)) AS c3, kll_sketch_get_quantile_bigint(kb, array(0, 0.5)) AS c4,
  kll_sketch_get_quantile_float(kf, 0.3) AS c5, kll_sketch_get_quantile_double(kd, 1) AS c6, kll_sketch_get_rank_bigint(kb, 20) AS c7,
  kll_sketch_get_rank_float(kf, array(1, 30)) AS c8, kll_sketch_get_rank_double(kd, 9.5) AS c9, kll_sketch_to_string_bigint(kb) AS c10,
  kll_sketch_to_string_float(kf) AS c11, kll_sketch_to_string_double(kd) AS c12
FROM sketches;

SELECT
  hll_sketch_estimate(hll_union_agg(h)) AS c1, hex(theta_union_agg(t, 4)) AS c2, hex(theta_intersection_agg(t)) AS c3,
  tuple_sketch_summary_double(tuple_union_agg_double(pd)) AS c4, tuple_sketch_summary_integer(tuple_union_agg_integer(pi, mode => 'max')) AS c5,
  tuple_sketch_estimate_double(tuple_intersection_agg_double(pd)) AS c6, tuple_sketch_summary_integer(tuple_intersection_agg_integer(pi)) AS c7,
  kll_sketch_get_n_bigint(kll_merge_agg_bigint(kb)) AS c8, kll_sketch_get_n_float(kll_merge_agg_float(kf)) AS c9,
  kll_sketch_get_n_double(kll_merge_agg_double(kd)) AS c10, left(hex(bitmap_or_agg(b)), 12) AS c11, bitmap_count(bitmap_and_agg(b)) AS c12
FROM sketches;

SELECT hex(hll_sketch_agg(n)) AS c1, hex(theta_sketch_agg(n)) AS c2, hex(kll_sketch_agg_bigint(n)) AS c3, percentile_approx(n, 0.5) AS c4,
  hex(tuple_sketch_agg_double(n, d)) AS c5, histogram_numeric(n, 2) AS c6, approx_top_k(n) AS c7
FROM t WHERE g > 5;

SELECT hex(hll_sketch_agg(n)) AS c1, hex(kll_sketch_agg_bigint(n)) AS c2, hex(tuple_sketch_agg_integer(n, n)) AS c3 FROM t WHERE n = 1;

SELECT theta_sketch_estimate(theta_sketch_agg(id)) AS c1, abs(percentile_approx(id, 0.5, 100) - 35000) <= 700 AS c2 FROM range(70000);

SELECT kll_sketch_get_quantile_bigint(kll_sketch_agg_bigint(n), 0.5) FROM t WHERE g > 5;

SELECT hll_sketch_estimate(t) FROM sketches;

SELECT
  id % 3 AS g, percentile_approx(id, array(0, 1), 100) AS c1, abs(percentile_approx(nullif(id, id - id % 2), 0.25, 100) - 17500) <= 800 AS c2,
  abs(percentile_approx(-id, 0.5, 100) FILTER (WHERE id < 20000 AND id % 3 > 0) + 10000) <= 250 AS c3, count(*) AS c4
FROM range(70000) GROUP BY g;

SELECT percentile_approx(DISTINCT n, 0.3), percentile_approx(n, 0.3) AS c2, percentile_approx(if(n < 9, double('NaN'), d), 1) AS c3 FROM t;

SELECT n, rank(n) OVER w AS c1, dense_rank(n, s) OVER w AS c2, percent_rank(n) OVER w AS c3 FROM t WHERE n < 5 WINDOW w AS (ORDER BY g);
