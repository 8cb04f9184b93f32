SELECT j, from_json(j, 'a string, b array<int>, c map<string,int>, d struct<x:int,y:int>, e tinyint, _corrupt_record string') AS c1,
  from_json(j, 'map<string,string>') AS c2, from_json(j, 'array<struct<a:string,e:int>>') AS c3, from_json(j, 'd struct<x:int>').d IS NULL AS c4
FROM VALUES ('{"a": {"x" : 1.50}, "e":200}'), ('{"a":1.50,"b":[1,"x",2],"e":1}'), ('{"c":{"k":"x","l":2},"e":1}'),
  ('{"c":{"k":null,"l":2},"b":[],"d":null}'), ('{"d":{"x":"a","y":2},"e":1.0}'), (''), ('null'), ('[{"a":"x"},null]'), ('{"a":"x",'),
  ('{"A":"x"} junk'), ('1'), ('{''a'':"\\u0000é\\"","z":{"a":[{}]},"b":[null]}'), ('{"b":[1,[2],3],"e":3}'), ('{"e":tru,"a":"x"}'), (NULL) t(j);

SELECT
  v, from_json(j, 'v boolean').v AS c1, from_json(j, 'v bigint').v AS c2, from_json(j, 'v float').v AS c3, from_json(j, 'v double').v AS c4,
  from_json(j, 'v decimal(6,2)').v AS c5, from_json(j, 'v date').v AS c6, from_json(j, 'v timestamp', map('timeZone', 'Asia/Tokyo')).v AS c7,
  from_json(j, 'v timestamp_ntz').v AS c8, hex(from_json(j, 'v binary').v) AS c9, from_json(j, 'v date', map('dateFormat', 'd/M/yyyy')).v AS c10,
  from_json(j, 'v interval day').v AS c11, from_csv(v, 'a boolean') AS c12, from_csv(v, 'a int') AS c13, from_csv(v, 'a double') AS c14,
  from_csv(v, 'a decimal(6,2)') AS c15, from_csv(v, 'a date') AS c16, from_csv(v, 'a timestamp') AS c17, from_csv(v, 'a timestamp_ntz') AS c18
FROM (SELECT v, '{"v":' || v || '}' AS j FROM VALUES ('true'), ('12'), ('-0.0'), ('1.005'), ('1e40'), ('"NaN"'), ('"-INF"'), ('"1,234.5"'), ('""'),
  ('"2020-02-03"'), ('"2020-02-03T04:05:06.7+01:00"'), ('"2020-02-03 04:05"'), ('"3/2/2020"'), ('"QUJD"'), ('99999999999999999999'), ('"Inf"') t(v));

SELECT from_json(j, 'a int', map('mode', 'FAILFAST')) FROM VALUES ('{"a":1}'), ('{"a":"x"}') t(j);

SELECT l, from_csv(l, 'a int, _corrupt_record string, b string') AS c1, from_csv(l, 'a string, b string', map('sep', ';', 'nullValue', 'x')) AS c2
FROM VALUES ('1,x'), ('1'), ('1,x,y'), (' 1, x '), ('q,"a,\\"b"'), (''), (','), ('"",""'), ('x;"y'), ('#1,a\nb'), (NULL) t(l);

CREATE OR REPLACE TEMPORARY VIEW t AS SELECT struct(*) AS r FROM VALUES
  (' a ', 1E10, 1.50, true, DATE'2020-01-01', TIMESTAMP'2020-01-01 01:02:03', TIMESTAMP_NTZ'2020-01-01 01:02:03.456789', INTERVAL 1 DAY, 0.1F),
  ('#x,"y"', double('NaN'), 0, false, NULL, NULL, NULL, NULL, float('-inf')), ('', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
  t(s, d, n, b, day, at, wall, span, f);

SELECT
  to_csv(r) AS c1, to_csv(r, map('sep', '\\t', 'quoteAll', 'true', 'nullValue', 'N', 'dateFormat', 'd MMM yy')) AS c2, to_json(r) AS c3,
  to_json(r, map('ignoreNullFields', 'false', 'timeZone', 'Asia/Tokyo')) AS c4, to_json(array(map(1.5D, binary(r.s))), map('pretty', 'true')) AS c5,
  from_json(to_json(r), schema_of_json('{"s":"x","n":1.5}')) AS c6, from_csv(to_csv(r), schema_of_csv('x,1.5')) AS c7
FROM t;

SELECT
  schema_of_json('{"b":[1,1.5,null],"a b":null,"c":[],"d":{},"e":[1,"x"],"g":[{"x":1},{"y":true}],"i":"","j":[123456789012345678901,1]}') AS c1,
  schema_of_json('[{}]') AS c2, schema_of_json('{}') AS c3, schema_of_json('') AS c4,
  schema_of_json('{"1":[0.25,10],"b":"1.5"}', map('prefersDecimal', 'true')) AS c5,
  schema_of_csv('1,12345678901,1.5,2020-01-01,2020-01-01 10:00:00,true,,123456789012345678901,1e3, 1,NaN,2020-01,x') AS c6;

SELECT x, from_xml(x, 'a int, b string, c array<int>, d struct<_k:int,_VALUE:string,e:boolean>, m map<string,string>, _id int, f double') AS c1
FROM VALUES ('<p><b>2</b><a>x</a><f>1</f></p>'), ('<p id="1"><a> 1 </a><b> y z </b></p>'), ('<p><a/><b/><c/><d/><m/></p>'),
  ('<p><a></a><b> </b><c> </c><d> </d></p>'), ('<p><a>1</a><a>2</a><f>1e3</f></p>'), ('<p><d k="1">t</d><a k="2">3</a></p>'),
  ('<p><d k="1"><e>1</e></d>text</p>'), ('<p><d>t</d><m k="1"><x>1</x><y/></m></p>'), ('<p><c>1</c><c>x</c><c>3</c><a>1</a></p>'),
  ('<p><b>1</b>'), (''), ('x'), ('<p><d><e>x</e></d><a>1</a></p>'), ('<p><A>1</A><z><a>5</a></z><b>a&amp;<![CDATA[<b>]]></b></p>'),
  ('<p id="x"><a>1</a></p>'), ('<p><a><z>1</z></a><b>x</b></p>'), ('<p><c>x</c></p>'), ('<p><f>1,5</f></p>'), ('<p><f>1D</f></p>'),
  ('<p><m><x>1</x><x>2</x></m></p>'), ('<p><b>a<!-- c -->b</b></p>'), (NULL) t(x);

SELECT
  to_xml(struct(r.s AS _k, r.d, array(r.n, NULL) AS c, struct(r.b AS _k, r.s AS _VALUE) AS v, map('x', r.at) AS m, array(array(r.day)) AS g)) AS c1,
  to_xml(struct(r.s || '<&>' AS s), map('rowTag', 'r', 'indent', '')) AS c2,
  schema_of_xml('<p id="1"><a>1</a><a>1.5</a><b k="x">true</b><c/><d><e>2020-01-01</e></d><g>123456789012345678901</g><h>1,000</h>t</p>') AS c3
FROM t;
