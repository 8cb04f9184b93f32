-- The tables of the Star Schema Benchmark, with the columns that its queries use, drawn evenly over their domains.
CREATE MACRO draw(i, salt, n) AS (hash(i * 64 + salt) % n::UBIGINT)::INTEGER;
CREATE MACRO region(n) AS ['AFRICA', 'AMERICA', 'ASIA', 'EUROPE', 'MIDDLE EAST'][n // 5 + 1];
CREATE MACRO nation(n) AS ['ALGERIA', 'ETHIOPIA', 'KENYA', 'MOROCCO', 'MOZAMBIQUE', 'ARGENTINA', 'BRAZIL', 'CANADA', 'PERU',
  'UNITED STATES', 'CHINA', 'INDIA', 'INDONESIA', 'JAPAN', 'VIETNAM', 'FRANCE', 'GERMANY', 'ROMANIA', 'RUSSIA', 'UNITED KINGDOM',
  'EGYPT', 'IRAN', 'IRAQ', 'JORDAN', 'SAUDI ARABIA'][n + 1];
CREATE MACRO city(n, i) AS rpad(left(nation(n), 9), 9, ' ') || draw(i, 2, 10);
CREATE MACRO parts() AS (200000 * $scale ** 0.6)::INTEGER;

CREATE VIEW "date" AS
SELECT strftime(d, '%Y%m%d')::INTEGER AS d_datekey, year(d)::INTEGER AS d_year, strftime(d, '%Y%m')::INTEGER AS d_yearmonthnum,
  strftime(d, '%b%Y') AS d_yearmonth, (dayofyear(d) // 7 + 1)::INTEGER AS d_weeknuminyear
FROM range(DATE '1992-01-01', DATE '1999-01-01', INTERVAL 1 DAY) t(d);

CREATE VIEW customer AS
SELECT i::INTEGER AS c_custkey, city(n, i) AS c_city, nation(n) AS c_nation, region(n) AS c_region
FROM (SELECT i, draw(i, 1, 25) AS n FROM range((30000 * $scale)::BIGINT) t(i));

CREATE VIEW supplier AS
SELECT i::INTEGER AS s_suppkey, city(n, i) AS s_city, nation(n) AS s_nation, region(n) AS s_region
FROM (SELECT i, draw(i, 3, 25) AS n FROM range((2000 * $scale)::BIGINT) t(i));

CREATE VIEW part AS
SELECT i::INTEGER AS p_partkey, 'MFGR#' || 1 + draw(i, 4, 5) AS p_mfgr, p_mfgr || 1 + draw(i, 5, 5) AS p_category,
  p_category || 1 + draw(i, 6, 40) AS p_brand1
FROM range(parts()) t(i);

CREATE VIEW lineorder AS
SELECT draw(i // 4, 7, 30000 * $scale) AS lo_custkey, draw(i, 8, parts()) AS lo_partkey, draw(i, 9, 2000 * $scale) AS lo_suppkey,
  (year(day) * 10000 + month(day) * 100 + day(day))::INTEGER AS lo_orderdate, 1 + draw(i, 11, 50) AS lo_quantity,
  lo_quantity * (90000 + lo_partkey % 110000) AS lo_extendedprice, draw(i, 12, 11) AS lo_discount,
  lo_extendedprice // 100 * (100 - lo_discount) AS lo_revenue, (90000 + lo_partkey % 110000) * 6 // 10 AS lo_supplycost
FROM (SELECT i, DATE '1992-01-01' + draw(i // 4, 10, 2406) AS day FROM range((6000000 * $scale)::BIGINT) t(i));
