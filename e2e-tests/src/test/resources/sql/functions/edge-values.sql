SELECT hash(d), xxhash64(d), hash(f), hash(array(d)), hash(struct(f, d))
FROM VALUES (double('NaN'), float('NaN')), (double('-0.0'), float('-0.0')), (double('-inf'), float('inf')), (4.9e-324, float(0.1)), (1.7976931348623157e308, float('7.038531e-26')), (null, float('1e-45')) t(d, f);

SELECT hash(a), hash(b), hash(c), xxhash64(a, b, c), hash(e)
FROM VALUES (cast(1 as decimal(10,2)), cast(-0.5 as decimal(38,38)), cast(0 as decimal(20,5)), X''), (null, 0, -12.5, X'00FF80') t(a, b, c, e);

SELECT hash(a), hash(b), hash(c), hash(d), hash(e), hash(f), hash(g), hash(h), hash(null), hash(array(null), 1y, 2s, true)
FROM VALUES (date'0001-01-01', timestamp'1500-01-01 00:00:00.000001', timestamp_ntz'9999-12-31 00:00:00', interval '-2' year, interval '3' day, interval '1:2' hour to minute, interval '1-2' year to month, interval '1.5' second) t(a,b,c,d,e,f,g,h);

SELECT hash(a), xxhash64(a), hash(s), hash(array(s)), hash(s, s, s)
FROM VALUES (array(named_struct('a', null, 'b', array(1, null)), null), 'a\u0000"\\😀'), (array(), '') t(a, s);

SELECT hex(from_json(j, 'a string').a), hex(get_json_object(j, '$.a')), hex(to_json(from_json(j, 'a array<string>'))), hex(variant_get(try_parse_json(j), '$.a', 'string'))
FROM VALUES ('{"a":"x\\ud800y"}'), ('{"a":["\\udc00"]}'), ('{"a":"\\u0000"}') t(j);

SELECT to_json(named_struct('d', d, 'f', float(d), 'a', array(d, null), 'm', map('k', d))), to_csv(struct(d, float(d)))
FROM VALUES (double('NaN')), (double('-0.0')), (double('inf')), (1e21d) t(d);

SELECT string(from_json(j, 'd double, f array<float>, b binary, n decimal(38,38)'))
FROM VALUES ('{"d":-0.0,"f":["NaN",null,-0.0,"-Infinity"],"b":"","n":0.1}') t(j);

SELECT string(sort_array(array(array(d), array(0d, 1d), array(-0d, 2d), array(double('NaN')), array(null), array(), array(double('inf'))))), string(array_max(array(named_struct('a', -d, 'b', 2), named_struct('a', d, 'b', 1))))
FROM VALUES (0d) t(d);

SELECT transform(sort_array(array(array(b, X'05'), array(X'00'), array(X'0000'), array(X'01'), array(X'FF'), array(X'', null))), x -> transform(x, y -> hex(y))), transform(sort_array(array(array(s, 'z'), array('a\u0000'), array('a\u0001'), array('😀'), array('\uFFFD'))), x -> hex(x[0]))
FROM VALUES (X'', 'a') t(b, s);

SELECT array_min(a) AS c1, array_max(a) AS c2 FROM VALUES (array(null, array(2), array(null, 1))), (array(null)), (array()), (null) t(a);

SELECT m.field FROM VALUES (map(1, 2)) t(m);

SELECT NULL:a;

SELECT repeat(s, n) AS c1 FROM VALUES ('ab', 2), ('', 2147483647), ('a', -1), (null, 1), ('a', null) t(s, n);

SELECT left(repeat('ab', 2147483647 - int(id)), 1) FROM range(1);
