-- Visitors by hour.
SELECT date_trunc('hour', time) AS hour, count(*) AS clicks, count(DISTINCT visitor) AS visitors FROM clicks GROUP BY 1 ORDER BY 1;

-- The commonest pages.
SELECT url, count(*) AS clicks, avg(millis) AS millis FROM clicks WHERE status = 200 GROUP BY url ORDER BY clicks DESC, url LIMIT 20;

-- Referring sites.
SELECT regexp_extract(referrer, '^https?://(?:www\\.)?([^/]+)/', 1) AS site, count(*) AS clicks
FROM clicks WHERE referrer IS NOT NULL GROUP BY 1 ORDER BY clicks DESC, site LIMIT 20;

-- Campaigns.
SELECT parse_url(url, 'QUERY', 'campaign') AS campaign, count(*) AS clicks
FROM clicks WHERE url LIKE '%campaign=%' GROUP BY 1 ORDER BY clicks DESC, campaign LIMIT 20;

-- Sessions, which end after half an hour of silence.
WITH marked AS (
  SELECT visitor, time, CASE WHEN unix_timestamp(time) - unix_timestamp(lag(time) OVER (PARTITION BY visitor ORDER BY time)) <= 1800 THEN 0 ELSE 1 END AS begins
  FROM clicks),
numbered AS (SELECT visitor, sum(begins) OVER (PARTITION BY visitor ORDER BY time) AS session FROM marked)
SELECT least(clicks, 20) AS clicks, count(*) AS sessions
FROM (SELECT count(*) AS clicks FROM numbered GROUP BY visitor, session) GROUP BY 1 ORDER BY 1;

-- Sales, from JSON.
SELECT get_json_object(detail, '$.screen.width') AS width, sum(CAST(get_json_object(detail, '$.cents') AS bigint)) AS cents
FROM clicks WHERE get_json_object(detail, '$.action') = 'buy' GROUP BY 1 ORDER BY 1;

-- Latency by section.
SELECT split(url, '/')[3] AS section, percentile(millis, array(0.5, 0.99)) AS millis FROM clicks GROUP BY 1 ORDER BY 1;

-- Failures by local day.
SELECT date_format(from_utc_timestamp(time, 'America/New_York'), 'yyyy-MM-dd') AS day, count_if(status >= 500) AS failures
FROM clicks GROUP BY 1 ORDER BY 1;

-- Each visitor's last click.
SELECT status, count(*) AS visitors, max(url) AS url
FROM (SELECT *, row_number() OVER (PARTITION BY visitor ORDER BY time DESC) AS recency FROM clicks) WHERE recency = 1 GROUP BY 1 ORDER BY 1;

-- Browsers on telephones.
SELECT lower(regexp_replace(agent, '^.*\\) |/.*$', '')) AS browser, count(DISTINCT substring_index(address, '.', 3)) AS networks
FROM clicks WHERE agent RLIKE 'iPhone|Android' GROUP BY 1 ORDER BY 1;

-- Retention by week.
WITH firsts AS (SELECT visitor, min(to_date(time)) AS first_day FROM clicks GROUP BY visitor)
SELECT weekofyear(first_day) AS cohort, datediff(time, first_day) DIV 7 AS week, count(DISTINCT visitor) AS visitors
FROM clicks JOIN firsts USING (visitor) GROUP BY 1, 2 ORDER BY 1, 2;

-- Pseudonyms for addresses.
SELECT left(sha2(concat(address, '|', agent), 256), 1) AS shard, count(*) AS clicks FROM clicks GROUP BY 1 ORDER BY 1;
