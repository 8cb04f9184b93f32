# shellcheck shell=bash
# A throwaway PostgreSQL, for tests.

postgres_program() {
  compgen -G "/usr/lib/postgresql/*/bin/$1" | sort -V | tail -n 1
}

as_postgres() {
  (cd / && runuser -u postgres -- "$(postgres_program "$1")" --pgdata "$postgres_home/data" "${@:2}" >/dev/null)
}

# Listens on the given address of this machine, for that subnet, and puts its JDBC URL in the named variable.
start_postgres() {
  local address=$1 variable=$2 port=$((20000 + $$ % 10000)) password
  password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')
  postgres_home=$(mktemp -d)
  chown postgres "$postgres_home"
  echo "$password" >"$postgres_home/password"
  as_postgres initdb --auth scram-sha-256 --pwfile "$postgres_home/password" --no-sync
  echo 'host all all samenet scram-sha-256' >>"$postgres_home/data/pg_hba.conf"
  as_postgres pg_ctl start --wait --log "$postgres_home/log" \
    -o "-c listen_addresses=$address -c port=$port -c unix_socket_directories=$postgres_home -c fsync=off"
  export "$variable=jdbc:postgresql://$address:$port/postgres?user=postgres&password=$password"
}

stop_postgres() {
  [[ -n ${postgres_home:-} ]] || return 0
  as_postgres pg_ctl stop --mode immediate || true
  rm -rf "$postgres_home"
  postgres_home=
}
