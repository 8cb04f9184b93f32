SELECT id, rand(7) AS c1, uniform(1, 100, 3) AS c2, uniform(0.5, 9D, -1) AS c3, randstr(5, 11) AS c4, monotonically_increasing_id() AS c5,
  spark_partition_id() AS c6, randn() < 99 AS c7, length(randstr(3)) AS c8, uniform(4, 5) AS c9
FROM range(0, 9, 1, 1);
