# shellcheck shell=bash
# Sourced by the scripts beside it, once they have set $distribution, before they start a JVM.

JAVA_HOME=$("${distribution:?}/bin/find-jdk")
export JAVA_HOME

# A JVM decodes arguments and file names by the locale, and cron's is ASCII. On macOS they are always UTF-8.
if [[ $OSTYPE != darwin* && $(locale charmap 2>&1) != UTF-8 ]]; then
  export LC_ALL=C.UTF-8
fi
