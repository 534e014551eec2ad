#!/usr/bin/env bash
# Checks the man pages and the completion that are made from the programs in the folder given.
set -euo pipefail

made=$(mktemp -d)
trap 'rm -r "$made"' EXIT
for program in waypost waypostd waypostctl; do
    PYTHONPATH=$(dirname "$0")/../../packaging python3 -B -m reference "$1/$program" "$made"
    # shellcheck source=/dev/null
    source "$made/$program.bash"
done

fail() {
    echo "$1" >&2
    exit 1
}

# completes EXPECTED WORD...: the last word is the one being typed.
completes() {
    COMP_WORDS=("${@:2}")
    COMP_CWORD=$(($# - 2))
    "_$2" "$2" "${COMP_WORDS[-1]}"
    [[ ${COMPREPLY[*]} == "$1" ]] || fail "\"${*:2}\" completes to \"${COMPREPLY[*]}\", not \"$1\"."
}

has_line() {
    zgrep -qxF -- "$2" "$made/$1.1.gz" || fail "The man page of $1 lacks the line: $2"
}

completes revoke waypostctl rev
completes "list add edit remove" waypostctl domain ""
completes --root-url waypostctl --json domain add --ro
completes --json waypostctl domain add --js
completes "csv jsonl" waypostctl export --format ""
completes jsonl waypostctl export --format = j
completes revoke waypostctl --data-dir domain rev
completes "" waypostctl import ""
completes restore waypostd re
completes --listen waypost --li

has_line waypostctl '.SS waypostctl domain add [OPTIONS] HOST'
has_line waypostctl '\fB\-a, \-\-alias\fR CODE'
has_line waypostctl '\fB\-\-date\-order\fR day\-first|month\-first'
has_line waypostd '\fBcache.ttl\fR [1h]'
has_line waypost 'Where links and settings are kept [\(ti/.local/share/waypost]'
