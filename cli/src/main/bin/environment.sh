# shellcheck shell=bash
# Sourced by the scripts beside it, once they have set $distribution, before they start a JVM.

JAVA_HOME=$("${distribution:?}/bin/find-jdk")
export JAVA_HOME

# A JVM decodes arguments and file names by the locale, and cron's is ASCII. On macOS they are always UTF-8.
if [[ $OSTYPE != darwin* && $(locale charmap 2>&1) != UTF-8 ]]; then
  export LC_ALL=C.UTF-8
fi

# A start-up cache holds a JVM's classes, already parsed, verified and linked. It suits only the JDK, jars and options
# that made it, so the folder of a distribution's caches is named after those.
cache_folder() {
  local root=${PINTAIL_START_CACHE:-${XDG_CACHE_HOME:-${HOME:-/dev/null}/.cache}/pintail} key
  # The order of the files must not depend on who asks.
  local LC_ALL=C
  local describe=(stat -c '%n %s %Y')
  # The JVM would take a path with a colon for two.
  [[ $root == /* && $root != *:* ]] || return 0
  if [[ $OSTYPE == darwin* ]]; then
    describe=(/usr/bin/stat -f '%N %z %m')
  fi
  key=$("${describe[@]}" "$JAVA_HOME/lib/modules" "$distribution"/*/{jvm.options,{,*/,*/*/}*.jar} 2>/dev/null | cksum) || true
  printf '%s\n' "$root/pintail-start-${key// /-}"
}
caches=$(cache_folder)

# Caches are code, so their folder must be one in which nobody else can put or replace them.
caches_are_safe() {
  [[ -O ${caches%/*} && -n $(find -H "${caches%/*}" -prune ! -perm -g+w ! -perm -o+w) ]]
}

has_caches() {
  [[ -O $caches && ! -L $caches ]] && caches_are_safe
}

# Returns at once. The maker gets none of this command's settings, credentials or open files, and only spare processor time.
make_caches_for_next_time() {
  local descriptor
  if [[ -n $caches && ! -e $caches ]]; then
    (
      # A script may be waiting for any of them to close, as with a pipe or the lock of flock(1).
      for descriptor in /dev/fd/*; do
        ((${descriptor##*/} <= 2)) || eval "exec ${descriptor##*/}>&-"
      done
      set -m
      env -i PATH="$PATH" JAVA_HOME="$JAVA_HOME" PINTAIL_START_CACHE="${caches%/*}" \
        nice -n 19 "$distribution/bin/make-caches" --unattended &
    ) </dev/null &>/dev/null
  fi
}
