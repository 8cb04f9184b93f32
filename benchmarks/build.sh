# Sourced by the scripts beside it. Sets $root, $target and $JAVA_HOME, and builds what is out of date.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
target=$root/benchmarks/target
JAVA_HOME=$("$root/bin/find-jdk")
export JAVA_HOME SPARK_LOCAL_IP=127.0.0.1

# Builds the product and the benchmarks, and writes their class path to $target/harness.classpath.
build() {
  [[ ${PINTAIL_SKIP_BUILD:-} != 1 ]] || return 0
  mvn -q -B -f "$root/pom.xml" -Pbenchmarks -Dmaven.test.skip=true package >&2
  touch "$target/harness.classpath"
}

# Fetches the named peer, and writes its class path to $target/NAME.classpath.
fetch_peer() {
  if [[ ! $target/$1.classpath -nt $root/benchmarks/peers/pom.xml ]]; then
    mvn -q -B -f "$root/benchmarks/peers/pom.xml" "-P$1" >&2
    touch "$target/$1.classpath"
  fi
}
