SELECT
  year(a) AS c1, quarter(a) AS c2, month(a) AS c3, day(a) AS c4, dayofmonth(a) AS c5, dayofweek(a) AS c6,
  weekday(a) AS c7, dayofyear(a) AS c8, weekofyear(a) AS c9, last_day(a) AS c10, hour(a) AS c11, unix_date(a) AS c12,
  extract(YEAROFWEEK FROM a) AS c13, extract(dow FROM a) AS c14, extract(DOW_ISO FROM a) AS c15,
  date_part('doy', a) AS c16
FROM VALUES (DATE '2020-02-29'), (DATE '2021-01-03'), (DATE '1582-10-10'), (NULL) t(a);

SELECT
  year(a) AS c1, hour(a) AS c2, minute(a) AS c3, second(a) AS c4, extract(SECOND FROM a) AS c5,
  extract(hr FROM a) AS c6, extract(MONTH FROM a) AS c7, unix_micros(a) AS c8, unix_timestamp(a) AS c9,
  timestamp_micros(unix_micros(a)) AS c10, hour(CAST(a AS TIMESTAMP_NTZ)) AS c11,
  hour('2020-01-01 10:00:00+02:00') AS c12, month('2020-07-01') AS c13
FROM VALUES (TIMESTAMP '2020-03-04 05:06:07.123456'), (TIMESTAMP '1969-12-31 23:59:59.5'), (NULL) t(a);

SELECT
  date_add(a, b) AS c1, date_sub(a, b) AS c2, a + b AS c3, b + a AS c4, a - b AS c5, add_months(a, b) AS c6,
  datediff(a, '2020-01-01') AS c7, a - DATE '2020-01-01' AS c8, date_add(a, 1Y) AS c9, date_add(a, '2') AS c10,
  date_from_unix_date(b) AS c11, make_date(2020, abs(b), 29) AS c12
FROM VALUES (DATE '2020-01-31', 1), (DATE '2020-02-29', -12), (NULL, 1), (DATE '2020-01-01', NULL) t(a, b);

SELECT
  a + INTERVAL '1' MONTH AS c1, a - INTERVAL '1' YEAR AS c2, INTERVAL '90' DAY + a AS c3, a - INTERVAL '1' HOUR AS c4,
  b + CAST('1-1' AS INTERVAL YEAR TO MONTH) AS c5, b - INTERVAL '1' DAY AS c6, b + INTERVAL '0.5' SECOND AS c7,
  CAST(b AS TIMESTAMP_NTZ) + INTERVAL '1' DAY AS c8, b - a AS c9, b - TIMESTAMP '2020-01-01 00:00:00' AS c10,
  a - NULL AS c11, a + NULL AS c12
FROM VALUES (DATE '2020-02-29', TIMESTAMP '2020-01-31 12:30:00'), (NULL, NULL) t(a, b);

SELECT
  a + a AS c1, a * 1.5 AS c2, 2 * a AS c3, a / 4 AS c4, a / 4D AS c5, -a AS c6, abs(a) AS c7, b - c AS c8,
  b * 2 AS c9, b / 7 AS c10, c * 0.5D AS c11, b + b AS c12
FROM VALUES
  (CAST('-1-2' AS INTERVAL YEAR TO MONTH), INTERVAL '3' DAY, CAST('0 01:00:00.000001' AS INTERVAL DAY TO SECOND)) t(a, b, c);

SELECT
  trunc(a, b) AS c1, date_trunc(b, a) AS c2, trunc(a, 'MM') AS c3, date_trunc('DAY', a) AS c4
FROM VALUES
  (TIMESTAMP '2020-08-16 05:06:07.123456', 'YEAR'), (TIMESTAMP '2020-08-16 05:06:07', 'quarter'),
  (TIMESTAMP '2020-08-16 05:06:07', 'Mon'), (TIMESTAMP '2020-08-16 05:06:07', 'week'),
  (TIMESTAMP '1969-08-16 05:06:07', 'dd'), (TIMESTAMP '1969-08-16 05:06:07', 'hour'),
  (TIMESTAMP '1969-08-16 05:06:07.123456', 'millisecond'), (TIMESTAMP '2020-08-16 05:06:07', 'decade'),
  (TIMESTAMP '2020-08-16 05:06:07', NULL), (NULL, 'year') t(a, b);

SELECT
  DATE '2020-01-01' - '2019-01-01' AS c1, NULL + DATE '2020-01-01' AS c2, NULL - DATE '2020-01-01' AS c3,
  INTERVAL '1' DAY + NULL AS c4, NULL * INTERVAL '1' DAY AS c5, to_date(20200101, 'yyyyMMdd') AS c6;

SELECT make_date(2021, a, 29) AS c1 FROM VALUES (2) t(a);

SELECT date_add(DATE '2020-01-01', 1L) AS c1;

SELECT DATE '2020-01-01' + DATE '2020-01-01' AS c1;

SELECT INTERVAL '1' DAY / a AS c1 FROM VALUES (0) t(a);

-- Patterns.
SELECT
  b, date_format(a, b) AS c2
FROM VALUES
  (TIMESTAMP '2020-03-04 15:06:07.123456', 'yyyy-MM-dd HH:mm:ss.SSS'),
  (TIMESTAMP '2020-03-04 15:06:07.123456', 'yy M d h a SSSSSSSSS'),
  (TIMESTAMP '2020-03-04 15:06:07', "EEE, EEEE MMM MMMM 'year' G D QQQ"),
  (TIMESTAMP '2020-03-04 00:06:07', 'k K XXX Z z VV F'), (NULL, 'y'), (TIMESTAMP '2020-03-04 00:00:00', NULL) t(a, b);

SELECT
  a, to_timestamp(a, b) AS c2, to_date(a, b) AS c3, unix_timestamp(a, b) AS c4
FROM VALUES
  ('04/03/2020', 'dd/MM/yyyy'), ('2020-03-04 05:06:07.12', 'yyyy-MM-dd HH:mm:ss.SSSSSS'),
  ('4 mar 99 12:30 AM', 'd MMM yy hh:mm a'), ('2020-03-04T23:00-0200', "yyyy-MM-dd'T'HH:mmZ"), ('2020', 'yyyy'),
  ('2020 61', 'yyyy D'), ('20200304', 'yyyyMMdd'), ('1969-12-31 23:59:59.5', 'yyyy-MM-dd HH:mm:ss.S'),
  (NULL, 'y') t(a, b);

SELECT
  to_date('2020-3-4 junk') AS c1, to_date(TIMESTAMP '2020-03-04 05:00:00') AS c2, to_timestamp('2020-03-04') AS c3,
  to_timestamp(1.5) AS c4, try_to_timestamp('x') AS c5, try_to_timestamp('x', 'yyyy') AS c6,
  try_to_date('2021-02-30') AS c7, unix_timestamp('2020-03-04 05:06:07') AS c8,
  to_unix_timestamp(DATE '2020-03-04') AS c9, from_unixtime(-1) AS c10, from_unixtime(86400, 'yyyy/MM/dd') AS c11,
  date_format('2020-03-04', 'MMM') AS c12;

SELECT
  a, try_to_timestamp(a, b) AS c2
FROM VALUES
  ('2020-01-01', 'yyyy-MM-dd[ HH]'), ('2020-01-01.5', 'yyyy-MM-dd[.SSS]'), ('12 PM', 'hh a'), ('02-29', 'MM-dd'),
  ('061 02', 'DDD MM'), ('061 03', 'DDD MM'), ('20200101101010123', 'yyyyMMddHHmmssSSS') t(a, b);

SELECT to_date(a, 'yyyy-MM-dd') AS c1 FROM VALUES ('2021-02-30') t(a);

SELECT to_timestamp(a) AS c1 FROM VALUES ('soon') t(a);

SELECT date_format(a, 'YYYY') AS c1 FROM VALUES (DATE '2020-01-01') t(a);
