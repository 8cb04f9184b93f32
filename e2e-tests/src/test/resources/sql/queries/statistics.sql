CREATE TEMPORARY VIEW sample AS SELECT id, CAST(nullif(id % 4, 3) AS INT) AS k, nullif(id * id % 11, 5) AS v, id * 0.1D AS d, CAST(id % 7 AS DECIMAL(5, 2)) AS n, nullif('x' || id % 3, 'x2') AS s FROM range(41);

SELECT k, median(v), percentile(v, 0.25), percentile(n, array(0, 0.5, 1)), percentile_cont(0.25) WITHIN GROUP (ORDER BY v DESC), percentile_disc(0.5) WITHIN GROUP (ORDER BY v), percentile_disc(0.25) WITHIN GROUP (ORDER BY v DESC) FILTER (WHERE id > 9), mode(v, true), mode() WITHIN GROUP (ORDER BY s DESC) FROM sample GROUP BY k;
SELECT median(x), percentile(x, 1), mode(x), median(DISTINCT id % 3) AS d FROM (SELECT id, if(id % 3 = 0, double('NaN'), d) AS x FROM sample);
SELECT k, round(corr(v, d), 9) AS a, round(covar_pop(v, d), 9) AS b, round(covar_samp(v, d), 9) AS c, regr_count(v, d), round(regr_avgx(v, d), 9) AS e, round(regr_avgy(v, d), 9) AS f, round(regr_sxx(v, d), 9) AS g, round(regr_syy(v, d), 9) AS h, round(regr_sxy(v, d), 9) AS i, round(regr_slope(v, d), 9) AS j, round(regr_intercept(v, d), 9) AS l, round(regr_r2(v, d), 9) AS m, round(skewness(v), 9) AS o, round(kurtosis(v), 9) AS p FROM sample GROUP BY k;
SELECT regr_slope(v, 0.1D), regr_r2(v, 0.1D), regr_r2(0.1D, v), skewness(0.1D), corr(v, d) FILTER (WHERE id = 1), covar_samp(v, d) FILTER (WHERE id = 1) FROM sample;
SELECT corr(v, 1) FROM sample;
SELECT k, bit_and(v + 16), bit_or(v), bit_xor(-v), try_sum(v), try_sum(v + 9000000000000000000) AS big, try_sum(n), try_avg(n), try_avg(v), listagg(s, '|') WITHIN GROUP (ORDER BY v DESC, id), string_agg(DISTINCT v) WITHIN GROUP (ORDER BY v) FROM sample GROUP BY k;
SELECT median(v), percentile(v, array(0.5)), mode(s), corr(v, d), regr_count(v, d), kurtosis(v), bit_or(v), listagg(s), try_sum(v) FROM sample WHERE id < 0;
SELECT percentile(v, 1.5) FROM sample;
