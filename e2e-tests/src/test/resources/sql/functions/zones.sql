-- Instants around the changes of offset in each zone, with local mean time and a null. They are columns, so nothing is folded.
SET TIME ZONE 'UTC';
CREATE TEMPORARY VIEW moments AS SELECT id, CAST(s AS timestamp) AS t, CAST(s AS timestamp_ntz) AS n, CAST(s AS date) AS d, s FROM VALUES
  (1, '2021-03-14 09:59:59.999999'), (2, '2021-03-14 10:00:00'), (3, '2021-03-14 02:30:00'), (4, '2021-03-13 10:30:00'),
  (5, '2021-11-07 08:30:00'), (6, '2021-11-07 09:30:00.5'), (7, '2021-11-07 01:30:00'), (8, '2021-04-03 14:45:00'),
  (9, '2021-04-03 15:15:00'), (10, '2021-10-03 02:15:00'), (11, '2021-10-02 15:30:00'), (12, '1985-12-31 18:40:00'),
  (13, '1986-01-01 00:10:00'), (14, '1880-02-29 07:52:57.25'), (15, '2300-01-31 23:59:59'), (16, NULL) AS v(id, s);
SET TIME ZONE 'America/Los_Angeles';
SELECT id, t, unix_micros(CAST(s AS timestamp)) AS read, unix_micros(CAST(n AS timestamp)) AS zoned, unix_micros(CAST(d AS timestamp)) AS midnight,
  CAST(t AS date) AS day, CAST(t AS timestamp_ntz) AS local, CAST(t AS string) AS text, array(t) AS nested, hour(t), minute(t), hour(n), year(t), extract(second FROM t),
  date_format(t, 'yyyy-MM-dd HH:mm:ss.SSS XXX VV'), date_format(n, 'HH:mm'), to_json(named_struct('t', t, 'n', n)) AS json, from_unixtime(unix_seconds(t)),
  unix_timestamp(d), unix_timestamp(n), unix_timestamp(left(s, 19)), to_date(left(s, 13), 'yyyy-MM-dd HH'), to_timestamp_ntz(left(s, 16) || ' +02', 'yyyy-MM-dd HH:mm X'),
  unix_micros(make_timestamp(year(n), month(n), day(n), hour(n), minute(n), 0)) AS made, convert_timezone('Asia/Tokyo', n), from_utc_timestamp(t, 'CET'), current_timezone()
FROM moments ORDER BY id;
SELECT id, unix_micros(t + INTERVAL 1 DAY) AS a, unix_micros(t - INTERVAL 25 HOURS) AS b, unix_micros(t + INTERVAL 23 HOURS) AS c, unix_micros(t + INTERVAL 1 MONTH) AS e,
  unix_micros(try_subtract(t, INTERVAL 1 YEAR)) AS f, d + INTERVAL 3 HOURS, n + INTERVAL 1 DAY, s + INTERVAL 1 DAY, t + make_interval(0, 1, 0, 1, 1), t - TIMESTAMP '2021-03-14 00:00:00' AS g, t - n, t - d,
  unix_micros(date_trunc('hour', t)) AS h, date_trunc('minute', t), date_trunc('day', t), date_trunc('week', t), date_trunc('quarter', t), months_between(t, n), months_between(t, DATE '2020-01-15'),
  timestampadd(HOUR, 24, t), timestampadd(DAY, 1, t), timestampdiff(MINUTE, d, t), time_bucket(INTERVAL 1 DAY, t), time_bucket(INTERVAL 36 HOURS, t), time_bucket(INTERVAL 7 HOURS, t),
  time_bucket(INTERVAL 5 MONTHS, t, TIMESTAMP '2000-01-31 02:30:00'), sequence(t, t + INTERVAL 2 DAYS) AS i, sequence(t, t - INTERVAL 50 HOURS, INTERVAL -25 HOURS) AS j,
  sequence(d, d + 3, INTERVAL 36 HOURS) AS k
FROM moments ORDER BY id;
SET TIME ZONE 'Australia/Lord_Howe';
SELECT id, t, unix_micros(CAST(s AS timestamp)) AS read, unix_micros(CAST(n AS timestamp)) AS zoned, unix_micros(CAST(d AS timestamp)) AS midnight,
  CAST(t AS date) AS day, CAST(t AS timestamp_ntz) AS local, CAST(t AS string) AS text, array(t) AS nested, hour(t), minute(t), hour(n), year(t), extract(second FROM t),
  date_format(t, 'yyyy-MM-dd HH:mm:ss.SSS XXX VV'), date_format(n, 'HH:mm'), to_json(named_struct('t', t, 'n', n)) AS json, from_unixtime(unix_seconds(t)),
  unix_timestamp(d), unix_timestamp(n), unix_timestamp(left(s, 19)), to_date(left(s, 13), 'yyyy-MM-dd HH'), to_timestamp_ntz(left(s, 16) || ' +02', 'yyyy-MM-dd HH:mm X'),
  unix_micros(make_timestamp(year(n), month(n), day(n), hour(n), minute(n), 0)) AS made, convert_timezone('Asia/Tokyo', n), from_utc_timestamp(t, 'CET'), current_timezone()
FROM moments ORDER BY id;
SELECT id, unix_micros(t + INTERVAL 1 DAY) AS a, unix_micros(t - INTERVAL 25 HOURS) AS b, unix_micros(t + INTERVAL 23 HOURS) AS c, unix_micros(t + INTERVAL 1 MONTH) AS e,
  unix_micros(try_subtract(t, INTERVAL 1 YEAR)) AS f, d + INTERVAL 3 HOURS, n + INTERVAL 1 DAY, s + INTERVAL 1 DAY, t + make_interval(0, 1, 0, 1, 1), t - TIMESTAMP '2021-03-14 00:00:00' AS g, t - n, t - d,
  unix_micros(date_trunc('hour', t)) AS h, date_trunc('minute', t), date_trunc('day', t), date_trunc('week', t), date_trunc('quarter', t), months_between(t, n), months_between(t, DATE '2020-01-15'),
  timestampadd(HOUR, 24, t), timestampadd(DAY, 1, t), timestampdiff(MINUTE, d, t), time_bucket(INTERVAL 1 DAY, t), time_bucket(INTERVAL 36 HOURS, t), time_bucket(INTERVAL 7 HOURS, t),
  time_bucket(INTERVAL 5 MONTHS, t, TIMESTAMP '2000-01-31 02:30:00'), sequence(t, t + INTERVAL 2 DAYS) AS i, sequence(t, t - INTERVAL 50 HOURS, INTERVAL -25 HOURS) AS j,
  sequence(d, d + 3, INTERVAL 36 HOURS) AS k
FROM moments ORDER BY id;
SET TIME ZONE 'Asia/Kathmandu';
SELECT id, t, unix_micros(CAST(s AS timestamp)) AS read, unix_micros(CAST(n AS timestamp)) AS zoned, unix_micros(CAST(d AS timestamp)) AS midnight,
  CAST(t AS date) AS day, CAST(t AS timestamp_ntz) AS local, CAST(t AS string) AS text, array(t) AS nested, hour(t), minute(t), hour(n), year(t), extract(second FROM t),
  date_format(t, 'yyyy-MM-dd HH:mm:ss.SSS XXX VV'), date_format(n, 'HH:mm'), to_json(named_struct('t', t, 'n', n)) AS json, from_unixtime(unix_seconds(t)),
  unix_timestamp(d), unix_timestamp(n), unix_timestamp(left(s, 19)), to_date(left(s, 13), 'yyyy-MM-dd HH'), to_timestamp_ntz(left(s, 16) || ' +02', 'yyyy-MM-dd HH:mm X'),
  unix_micros(make_timestamp(year(n), month(n), day(n), hour(n), minute(n), 0)) AS made, convert_timezone('Asia/Tokyo', n), from_utc_timestamp(t, 'CET'), current_timezone()
FROM moments ORDER BY id;
SELECT id, unix_micros(t + INTERVAL 1 DAY) AS a, unix_micros(t - INTERVAL 25 HOURS) AS b, unix_micros(t + INTERVAL 23 HOURS) AS c, unix_micros(t + INTERVAL 1 MONTH) AS e,
  unix_micros(try_subtract(t, INTERVAL 1 YEAR)) AS f, d + INTERVAL 3 HOURS, n + INTERVAL 1 DAY, s + INTERVAL 1 DAY, t + make_interval(0, 1, 0, 1, 1), t - TIMESTAMP '2021-03-14 00:00:00' AS g, t - n, t - d,
  unix_micros(date_trunc('hour', t)) AS h, date_trunc('minute', t), date_trunc('day', t), date_trunc('week', t), date_trunc('quarter', t), months_between(t, n), months_between(t, DATE '2020-01-15'),
  timestampadd(HOUR, 24, t), timestampadd(DAY, 1, t), timestampdiff(MINUTE, d, t), time_bucket(INTERVAL 1 DAY, t), time_bucket(INTERVAL 36 HOURS, t), time_bucket(INTERVAL 7 HOURS, t),
  time_bucket(INTERVAL 5 MONTHS, t, TIMESTAMP '2000-01-31 02:30:00'), sequence(t, t + INTERVAL 2 DAYS) AS i, sequence(t, t - INTERVAL 50 HOURS, INTERVAL -25 HOURS) AS j,
  sequence(d, d + 3, INTERVAL 36 HOURS) AS k
FROM moments ORDER BY id;
SET TIME ZONE '+05:30';
SELECT id, t, unix_micros(CAST(s AS timestamp)) AS read, unix_micros(CAST(n AS timestamp)) AS zoned, unix_micros(CAST(d AS timestamp)) AS midnight,
  CAST(t AS date) AS day, CAST(t AS timestamp_ntz) AS local, CAST(t AS string) AS text, array(t) AS nested, hour(t), minute(t), hour(n), year(t), extract(second FROM t),
  date_format(t, 'yyyy-MM-dd HH:mm:ss.SSS XXX VV'), date_format(n, 'HH:mm'), to_json(named_struct('t', t, 'n', n)) AS json, from_unixtime(unix_seconds(t)),
  unix_timestamp(d), unix_timestamp(n), unix_timestamp(left(s, 19)), to_date(left(s, 13), 'yyyy-MM-dd HH'), to_timestamp_ntz(left(s, 16) || ' +02', 'yyyy-MM-dd HH:mm X'),
  unix_micros(make_timestamp(year(n), month(n), day(n), hour(n), minute(n), 0)) AS made, convert_timezone('Asia/Tokyo', n), from_utc_timestamp(t, 'CET'), current_timezone()
FROM moments ORDER BY id;
SELECT id, unix_micros(t + INTERVAL 1 DAY) AS a, unix_micros(t - INTERVAL 25 HOURS) AS b, unix_micros(t + INTERVAL 23 HOURS) AS c, unix_micros(t + INTERVAL 1 MONTH) AS e,
  unix_micros(try_subtract(t, INTERVAL 1 YEAR)) AS f, d + INTERVAL 3 HOURS, n + INTERVAL 1 DAY, s + INTERVAL 1 DAY, t + make_interval(0, 1, 0, 1, 1), t - TIMESTAMP '2021-03-14 00:00:00' AS g, t - n, t - d,
  unix_micros(date_trunc('hour', t)) AS h, date_trunc('minute', t), date_trunc('day', t), date_trunc('week', t), date_trunc('quarter', t), months_between(t, n), months_between(t, DATE '2020-01-15'),
  timestampadd(HOUR, 24, t), timestampadd(DAY, 1, t), timestampdiff(MINUTE, d, t), time_bucket(INTERVAL 1 DAY, t), time_bucket(INTERVAL 36 HOURS, t), time_bucket(INTERVAL 7 HOURS, t),
  time_bucket(INTERVAL 5 MONTHS, t, TIMESTAMP '2000-01-31 02:30:00'), sequence(t, t + INTERVAL 2 DAYS) AS i, sequence(t, t - INTERVAL 50 HOURS, INTERVAL -25 HOURS) AS j,
  sequence(d, d + 3, INTERVAL 36 HOURS) AS k
FROM moments ORDER BY id;
-- A view and a function keep the zone in which they were made, and a variable its instant.
SET TIME ZONE 'America/Los_Angeles';
CREATE TEMPORARY VIEW hours AS SELECT id, hour(t) AS h, TIMESTAMP '2021-01-01 00:00:00' AS midnight FROM moments;
CREATE TEMPORARY FUNCTION hour_of(t timestamp) RETURN hour(t);
CREATE TEMPORARY FUNCTION text_of(t timestamp DEFAULT '2021-01-01 05:00:00') RETURNS string RETURN t;
CREATE TEMPORARY FUNCTION row_of(t timestamp DEFAULT timestamp('2021-01-01 05:00:00')) RETURNS TABLE (h int) RETURN SELECT hour(t);
CREATE VIEW kept_hours AS SELECT hour(timestamp_seconds(id)) AS h, TIMESTAMP '2021-01-01 00:00:00' AS midnight FROM range(1);
DECLARE repeated = TIMESTAMP '2021-11-07 09:30:00Z';
SET TIME ZONE INTERVAL '-3:30' HOUR TO MINUTE;
SELECT id, h, hour_of(t) AS f, hour(t), midnight, repeated AS r FROM hours JOIN moments USING (id) WHERE id < 3 ORDER BY id;
SELECT TIMESTAMP 'epoch', CAST('epoch' AS date), timestamp('epoch') AS t, DATE 'tomorrow' - current_date() AS d, hour(TIMESTAMP '10:30') AS h;
SELECT * FROM (SELECT t, id FROM moments) PIVOT (sum(id) FOR t IN (TIMESTAMP '2021-03-14 10:00:00Z', '2021-11-07 05:00:00'));
SELECT id, width_bucket(t - d, INTERVAL -1 DAY, INTERVAL 20 HOURS, 9) AS bucket FROM moments ORDER BY id;
SELECT id, text_of() AS a, text_of(d) AS b, text_of('2021-01-01 05:00:00') AS c, text_of(timestamp('2021-01-01 05:00:00')) AS e FROM moments WHERE id < 3 ORDER BY id;
SELECT * FROM row_of(), row_of('2021-01-01 07:00:00'), kept_hours;
DROP VIEW kept_hours;
SELECT sequence(d, d + 1, INTERVAL 12 HOURS) FROM moments;
SELECT sequence(d, d, INTERVAL 0 MONTHS) FROM moments;
SELECT m, unix_seconds(timestamp_micros(m)) AS s, unix_millis(timestamp_micros(m)) AS l, CAST(timestamp_micros(m) AS bigint) AS c, unix_micros(timestamp_seconds(m DIV 1000000)) AS back
FROM VALUES (-9000000000000000001), (-1000001), (-1000000), (-1), (0), (999), (9000000000000000001), (NULL) AS v(m) ORDER BY m;
