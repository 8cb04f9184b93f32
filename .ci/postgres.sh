# shellcheck shell=bash
# A throwaway PostgreSQL on loopback, for the job store's tests.

postgres_home=$(mktemp -d)
postgres_programs=$(dirname "$(compgen -G '/usr/lib/postgresql/*/bin/initdb' | sort -V | tail -n 1)")

as_postgres() {
  (cd / && runuser -u postgres -- "$postgres_programs/$1" --pgdata "$postgres_home/data" "${@:2}" >/dev/null)
}

start_postgres() {
  local port=54329
  chown postgres "$postgres_home"
  as_postgres initdb --auth trust --no-sync
  as_postgres pg_ctl start --wait --log "$postgres_home/log" \
    -o "-c listen_addresses=127.0.0.1 -c port=$port -c unix_socket_directories=$postgres_home -c fsync=off"
  export PINTAIL_TEST_DATABASE_URL="jdbc:postgresql://127.0.0.1:$port/postgres?user=postgres"
}

stop_postgres() {
  as_postgres pg_ctl stop --mode immediate || true
  rm -rf "$postgres_home"
}
