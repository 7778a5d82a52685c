#!/usr/bin/env bash
# Usage: scripts/soak.sh MINUTES [PACKAGE...]
# Runs the tests of each package that has seeded ones, round after round, each with a fresh seed and the next Z3.
# It starts no package after MINUTES, and keeps the output of each failure.
set -euo pipefail
end=$((SECONDS + $1 * 60))
shift

read -ra libraries <<<"${SOAK_Z3:-}"
if ((${#libraries[@]} == 0)); then
  for folder in "${XDG_DATA_HOME:-$HOME/.local/share}/ada/env/lib" ${CONDA_PREFIX:+"$CONDA_PREFIX/lib"} /usr/lib/*-linux-gnu /usr/lib64 /usr/local/lib /opt/homebrew/lib; do
    if compgen -G "$folder/libz3.*" >/dev/null; then libraries+=("$folder"); fi
  done
fi
((${#libraries[@]})) || libraries=("${ADA_Z3:-}")

# shellcheck disable=SC2016 # a Go template
uses='{{$p := .ImportPath}}{{range .TestImports}}{{$p}} {{.}}{{"\n"}}{{end}}{{range .XTestImports}}{{$p}} {{.}}{{"\n"}}{{end}}'
packages=$(go list -f "$uses" "${@:-./...}" | awk '$2 ~ /\/testing\/seeded$/ {print $1}' | uniq)
if [[ -z $packages ]]; then
  echo "no package has seeded tests" >&2
  exit 2
fi

logs=$(mktemp -d)
runs=0 failures=0
for ((round = 0; SECONDS < end; round++)); do
  settings=("ADA_SEED=$(od -An -N4 -tu4 /dev/urandom | tr -d ' ')" "ADA_CHECKS=${ADA_CHECKS:-3}" "ADA_Z3=${libraries[round % ${#libraries[@]}]}")
  echo "round $((round + 1)): ${settings[*]}"
  for package in $packages; do
    ((SECONDS < end)) || break
    runs=$((runs + 1))
    if ! env "${settings[@]}" go test -count=1 -timeout=30m "$package" >"$logs/$runs.log" 2>&1; then
      failures=$((failures + 1))
      echo "FAILED: ${settings[*]} go test $package (output in $logs/$runs.log)"
    else
      rm "$logs/$runs.log"
    fi
  done
done
echo "$runs runs of a package in $round rounds, $failures failed"
((failures == 0)) && rmdir "$logs"
