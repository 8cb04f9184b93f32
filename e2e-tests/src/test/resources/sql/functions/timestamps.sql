SELECT
  timestampadd(MONTH, n, ts) AS c1, timestampadd(QUARTER, n, d) AS c2, dateadd(SECOND, n, CAST(ts AS TIMESTAMP_NTZ)) AS c3,
  timestampdiff(MONTH, d, ts) AS c4, timestampdiff(QUARTER, d, ts) AS c5, datediff(HOUR, ts, d) AS c6,
  from_utc_timestamp(ts, z) AS c7, to_utc_timestamp(ts, z) AS c8, convert_timezone(z, 'Asia/Kolkata', ts) AS c9,
  unix_seconds(ts) AS c10, unix_millis(ts) AS c11, timestamp_seconds(n) AS c12, timestamp_seconds(n * 0.25) AS c13,
  timestamp_seconds(n / 3) AS c14, timestamp_millis(n) AS c15, next_day(d, 'tu') AS c16, next_day(d, 'SUNDAY') AS c17,
  dayname(d) AS c18, monthname(d) AS c19, to_timestamp_ntz(string(ts)) AS c20, to_timestamp_ltz(string(d), 'yyyy-MM-dd') AS c21,
  to_timestamp_ntz(string(d), 'yyyy-MM-dd') AS c22, current_timezone() AS c23, localtimestamp() = now() AS c24,
  unix_timestamp() = unix_seconds(now()) AS c25, curdate() = current_date AS c26
FROM VALUES
  (TIMESTAMP '2024-03-10 02:30:00', DATE '2023-11-30', 1, 'America/Los_Angeles'),
  (TIMESTAMP '1969-12-31 23:59:59.9995', DATE '2024-01-02', -10, '+5:30'),
  (TIMESTAMP '2024-11-03 01:30:00', DATE '1960-02-29', 0, 'PST'), (NULL, NULL, NULL, NULL) t(ts, d, n, z);

SELECT
  try_make_timestamp(2024, m, 29, 23, 59, s) AS c1, try_make_timestamp_ltz(2024, m, 29, 23, 59, s, 'CET') AS c2,
  try_make_timestamp_ntz(2023, m, 29, 23, 59, s) AS c3, make_timestamp(2024, 1, m, 0, 0, 1.5) AS c4,
  make_timestamp_ltz(2024, 1, m, 0, 0, 0) AS c5, make_timestamp_ntz(2024, 1, m, 0, 0, 0) AS c6
FROM VALUES (2, 1.000001), (12, 60), (1, 60.5), (1, -1), (13, 0), (NULL, 0) t(m, s);

SELECT next_day(d, 'xx') AS c1 FROM VALUES (DATE '2024-01-01') t(d);

SELECT from_utc_timestamp(now(), z) AS c1 FROM VALUES ('Mars') t(z);
