CREATE TYPE mood AS ENUM ('calm');
CREATE TABLE kinds (
  id serial, truth boolean, small smallint, big bigint, single real, wide double precision,
  price numeric(9,2), loose numeric, vast numeric(50,20), words text, short varchar(5), padded char(3), bytes bytea,
  day date, instant timestamptz, wall timestamp, clock time, zoned timetz, doc json, tree jsonb, key uuid, flag bit(1), bits bit(3),
  span interval, address inet, feeling mood, wholes int[], texts text[], prices numeric(4,1)[], days date[], instants timestamptz[], blobs bytea[], keys uuid[],
  "Odd ""name""?" int);
INSERT INTO kinds VALUES
  (1, true, -32768, -9223372036854775808, 0.1, 'NaN', -9999999.99, 1.0000000000000000005, 1.5, E'a\tb\\c\n𝄞', '', 'abc', '\x00ff',
   '1582-10-04', '2026-03-29 02:30:00.123456+02', '1969-12-31 23:59:59.5', '23:59:59.25', '12:00:00+02', '{"a":  1}', '{"a":  1}', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', B'1', B'101',
   '1 day 2 hours', '10.0.0.1', 'calm', '{1,NULL}', '{"a,\"b\\",NULL,"NULL",""}', '{1.5}', '{0001-01-01,NULL}', '{"2026-01-01 00:00:00+01"}', '{"\\x01"}', '{a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11}', 7);
INSERT INTO kinds (id) VALUES (2);
INSERT INTO kinds (id, single, wide, day, instant, wall, wholes) VALUES (3, '-Infinity', '-0', '9999-12-31', '0001-01-01 00:00:00+00', '9999-12-31 23:59:59.999999', '{}');
