#!/bin/sh
# Prints the licence of everything that is built into the programs.
set -eu

show() {
	printf '==== %s\n\n' "$1"
	shift
	cat "$@"
	echo
}

show Go "$(go env GOROOT)/LICENSE"
show @viz-js/viz internal/app/web/page/third_party/LICENSE-viz
show "the web page's other libraries" internal/app/web/page/third_party/LICENSE
go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/... | sort -u | while read -r module folder; do
	show "$module" "$folder"/L[Ii][Cc][Ee][Nn][CScs][Ee]*
done
