-- Parts of nested columns, which are taken out before rows are joined or sorted.
CREATE TEMPORARY VIEW o AS SELECT id, if(id = 3, NULL, named_struct('city', 'c' || id % 2, 'at', named_struct('x', id))) AS who, if(id = 2, NULL, slice(array(named_struct('p', id, 'q', 1.5), NULL, named_struct('p', -id, 'q', 2.5)), 1, int(id))) AS items, map('k', id % 3) AS m FROM range(5);
SELECT id, items.p, items['Q'], o.items.q[0] IS NULL AS none, (items).p FROM o WHERE id > 0;
SELECT items.r FROM o;
SELECT id, who.city, sum(size(items)) OVER (PARTITION BY who.city ORDER BY who.at.x) AS s, m['k'], m['j'] FROM o;
SELECT a.id, b.who.at.x, size(b.items), a.m['k'], b.who IS NULL AS absent FROM o a LEFT JOIN o b ON a.who.at.x = b.m['k'] + 2 AND size(b.items) >= 0;
SELECT a.who.city, b.items.p FROM o a FULL JOIN o b ON a.who.at.x = size(b.items) WHERE a.m['k'] IS NULL OR b.who.city = 'c0';
SELECT who.at.x FROM o a WHERE NOT EXISTS (SELECT 1 FROM o b WHERE b.who.at.x = size(a.items) AND b.m['k'] = a.m['k']);
SELECT who.city, item.p, size(items) FROM (SELECT * FROM o ORDER BY id DESC LIMIT 3) LATERAL VIEW OUTER explode(items) AS item;
-- Strings on their way to a Java function and back: empty, short, long, repeated and missing.
SELECT id, regexp_replace(if(id % 7 = 3, NULL, repeat('é' || id DIV 2, int(id DIV 2))), '1', '😀') AS s FROM range(24);
SELECT sum(length(regexp_replace(if(id % 5 = 0, NULL, repeat('ab', 1000) || id), 'a', 'xy'))) AS n, count(regexp_substr(string(id), '7+')) AS m FROM range(3000);
-- Patterns that the kernel writes, and years for which it cannot.
CREATE TEMPORARY VIEW times AS SELECT timestamp(t) AS t FROM VALUES ('2024-03-10 07:08:09.999'), ('2024-11-03 06:30:00'), ('1969-12-31 23:59:59.5'), ('1582-10-10 01:02:03'), ('0099-01-02 03:04:05'), ('-0044-03-15'), ('12345-06-07'), (NULL) AS v(t);
SELECT date_format(t, 'yyyy-MM-dd HH:mm:ss') AS a, date_format(t, "yyyyMMdd'T'HH") AS b, from_utc_timestamp(t, 'America/New_York') AS c, to_utc_timestamp(t - INTERVAL 5 HOURS, 'America/New_York') AS d, from_utc_timestamp(t, '+05:30') AS e FROM times;
SET TIME ZONE 'Asia/Kathmandu';
SELECT date_format(t, 'dd/MM/yyyy HH.mm') AS a, from_utc_timestamp(t, 'PST') AS b FROM times;
