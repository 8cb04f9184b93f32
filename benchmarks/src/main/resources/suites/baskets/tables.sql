-- Orders as documents, with a list of items and a map of attributes, and the prices that products had over time.
CREATE MACRO draw(i, salt, n) AS (hash(i * 64 + salt) % n::UBIGINT)::INTEGER;
CREATE MACRO total() AS (500000 * $scale)::BIGINT;

CREATE VIEW orders AS
SELECT i AS id, DATE '2023-01-01' + draw(i, 1, 730) AS day,
  {'id': draw(i, 2, total() // 10), 'tier': ['basic', 'plus', 'gold'][1 + draw(i, 3, 3)], 'city': 'city-' || draw(i, 4, 2000)} AS customer,
  list_transform(range(1 + draw(i, 5, 7)), lambda k: {
    'product': (20000 ** (draw(i * 8 + k, 6, 1000000) / 1000000))::INTEGER - 1, 'quantity': 1 + draw(i * 8 + k, 7, 5),
    'price': (draw(i * 8 + k, 8, 10000) / 100)::DECIMAL(9, 2)}) AS items,
  list_transform(range(draw(i, 9, 4)), lambda k: 'tag-' || draw(i * 8 + k, 10, 50)) AS tags,
  MAP {'channel': ['web', 'app', 'store'][1 + draw(i, 11, 3)], 'coupon': CASE WHEN draw(i, 12, 5) = 0 THEN 'save' || draw(i, 13, 100) END} AS attributes,
  (draw(i, 14, 100000) / 1000)::DOUBLE AS distance
FROM range(total()) t(i);

CREATE VIEW prices AS
SELECT (i // 10)::INTEGER AS product, 'kind-' || draw(i // 10, 15, 40) AS kind, DATE '2023-01-01' + (73 * (i % 10))::INTEGER AS since,
  since + 73 AS until, (draw(i, 16, 10000) / 100)::DECIMAL(9, 2) AS price
FROM range(200000) t(i);
