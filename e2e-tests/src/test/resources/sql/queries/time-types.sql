SET spark.sql.timeType.enabled = true;
SET spark.sql.timestampNanosTypes.enabled = true;
SET TIME ZONE 'America/Los_Angeles';
CREATE TEMPORARY VIEW clocks AS SELECT id, s, CAST(s AS time(9)) AS t, CAST(s AS time(3)) AS m FROM VALUES
  (1, '00:00'), (2, '23:59:59.999999999'), (3, '1:02:03.4567 PM'), (4, 'T7'), (5, '13:02:03.456'), (6, NULL) AS v(id, s);
SELECT id, t, m, CAST(t AS int), CAST(t AS decimal(9,3)), hour(t), minute(t), second(t), extract(second FROM m), time(t) AS u, to_time(s), try_to_time(s, 'HH:mm'),
  make_time(id, id * 9, id / 8), time_trunc('minute', t), time_diff('second', m, TIME '12:00'), t - m, try_add(m, INTERVAL 11 HOURS), try_subtract(t, INTERVAL '0.5' SECOND),
  time_to_seconds(m), time_to_millis(t), time_to_micros(t), time_from_seconds(id * 1.25), time_from_seconds(id / 7), time_from_millis(id), time_from_micros(id), date_format(t, 'hh:mm a SSSSSSSS'),
  make_timestamp(DATE '2021-03-14', t), make_timestamp_ntz(DATE '2021-03-14', t), try_make_timestamp(DATE '2021-03-14', t, 'CET'), array(t, m), current_time(0) <= current_time(9) AS ordered
FROM clocks ORDER BY t DESC, id;
SELECT m, count(*), max(t) FROM clocks GROUP BY m ORDER BY m;
SELECT a.id, b.id FROM clocks a JOIN clocks b ON a.m = b.t ORDER BY 1, 2;
SELECT t + INTERVAL 1 SECOND FROM clocks;
CREATE TEMPORARY VIEW instants AS SELECT id, CAST(s AS timestamp_ltz(9)) AS l, CAST(s AS timestamp_ntz(7)) AS n FROM VALUES
  (1, '2021-03-14 02:30:00.123456789'), (2, '1969-12-31 23:59:59.999999999Z'), (3, '0001-01-01 00:00:00.000000001'), (4, '99999-12-31 23:59:59.9999999'),
  (5, '2021-03-14 03:30:00.123456788'), (6, NULL) AS v(id, s);
SELECT id, l, n, CAST(l AS timestamp), CAST(l AS timestamp_ntz(8)), CAST(n AS timestamp_ltz(9)), CAST(l AS date), CAST(l AS time(8)), year(l), hour(n), extract(second FROM l),
  l + INTERVAL 1 DAY, n - INTERVAL 1 MONTH, l - n, IF(id = 4, NULL, unix_nanos(l)) AS nanos, unix_micros(l), timestamp_nanos(id * -1999), date_trunc('hour', l), date_format(n, 'HH SSSSSSSSS'), l = n
FROM instants ORDER BY l;
SELECT n, count(*), min(l) FROM instants GROUP BY n ORDER BY n;
SELECT id, i, -i, i + i, i - make_interval(0, 1), i * 1.5, i / 7, extract(day FROM i), extract(second FROM i), CAST(CAST(i AS string) AS interval) AS again,
  DATE '2020-01-31' + make_interval(0, id, 1), try_make_interval(id * 100000000)
FROM (SELECT id, make_interval(id, -14, 1, 40, 50, 70, 70.5) AS i FROM VALUES (1), (3), (NULL) AS v(id)) ORDER BY id;
SELECT id, try_add(DATE '2020-01-31', m), try_add(m, m), try_subtract(-d, d), try_multiply(d, 2), try_divide(m, id - 1), try_add(TIMESTAMP '2020-01-31 00:00:00', d), try_add(DATE '2020-01-31', id)
FROM VALUES (1, INTERVAL 1 MONTH, INTERVAL 1 DAY), (2, INTERVAL 2147483647 MONTH, INTERVAL 106751991 DAY), (NULL, NULL, NULL) AS v(id, m, d) ORDER BY id;
CREATE TEMPORARY VIEW events AS SELECT id % 3 AS k, id, IF(id = 7, NULL, timestamp_seconds(id * id * 20 - 900)) AS t FROM range(24);
SELECT k, window(t, '10 minutes'), count(*) FROM events GROUP BY k, window(t, '10 minutes') ORDER BY k, window.start;
SELECT window.start, window.end, sum(id) FROM events GROUP BY window(CAST(t AS timestamp_ntz), '70 minutes', '30 minutes', '-5 minutes') ORDER BY 1;
SELECT window(t, '1 hour'), * FROM events WHERE id < 9 ORDER BY id;
SELECT window_time(window), n FROM (SELECT window, count(*) AS n FROM events GROUP BY window(t, '1 hour')) ORDER BY 1;
SELECT window(window, '1 hour'), sum(n) FROM (SELECT window, count(*) AS n FROM events GROUP BY window(t, '10 minutes')) GROUP BY window(window, '1 hour') ORDER BY 2;
SELECT k, session_window.start, session_window.end, count(*) FROM events GROUP BY k, session_window(t, '19 minutes') ORDER BY 1, 2;
SELECT session_window(t, IF(id % 2 = 0, '5 minutes', '0 seconds')) AS w, count(*) FROM events GROUP BY session_window(t, IF(id % 2 = 0, '5 minutes', '0 seconds')) ORDER BY w.start;
