-- A month of a web site's log, in order of time. A few visitors and pages are far commoner than the rest.
CREATE MACRO draw(i, salt, n) AS (hash(i * 64 + salt) % n::UBIGINT)::INTEGER;
CREATE MACRO skewed(i, salt, n) AS (n ** (draw(i, salt, 1000000) / 1000000))::INTEGER;
CREATE MACRO total() AS (1000000 * $scale)::BIGINT;

CREATE VIEW clicks AS
SELECT i AS id, make_timestamptz(1709251200000000 + i * (2592000000000 // total())) AS time,
  (CASE WHEN draw(i, 1, 10) = 0 THEN skewed(i, 2, total() // 20) ELSE draw(i // 64 * 8 + i % 8, 3, total() // 20) END)::BIGINT AS visitor,
  concat_ws('.', 1 + draw(visitor, 4, 220), draw(visitor, 5, 256), draw(visitor, 6, 256), draw(visitor, 7, 256)) AS address,
  'https://shop' || skewed(i, 8, 40) || '.example/' || ['books', 'garden', 'music', 'toys', 'search'][1 + draw(i, 9, 5)] || '/'
    || skewed(i, 10, 200000) || CASE WHEN draw(i, 11, 3) = 0 THEN '?campaign=c' || skewed(i, 12, 500) || '&page=' || draw(i, 13, 9) ELSE '' END AS url,
  CASE WHEN draw(i, 14, 4) > 0 THEN 'https://www.site' || skewed(i, 15, 20000) || '.example/link/' || draw(i, 16, 1000) END AS referrer,
  'Mozilla/5.0 (' || ['Windows NT 10.0', 'Macintosh', 'X11; Linux', 'iPhone', 'Android 14'][1 + draw(visitor, 17, 5)] || ') '
    || ['Chrome', 'Firefox', 'Safari'][1 + draw(visitor, 18, 3)] || '/' || 100 + draw(visitor, 19, 25) || '.0' AS agent,
  [200, 200, 200, 200, 200, 200, 304, 302, 404, 500][1 + draw(i, 20, 10)] AS status, skewed(i, 21, 5000) AS millis,
  '{"action":"' || ['view', 'view', 'view', 'cart', 'buy'][1 + draw(i, 22, 5)] || '","cents":' || draw(i, 23, 20000)
    || ',"screen":{"width":' || 320 * (1 + draw(visitor, 24, 8)) || '}}' AS detail
FROM range(total()) t(i);
