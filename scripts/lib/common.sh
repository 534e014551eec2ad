# shellcheck shell=bash
# What every script starts with. Nothing here changes the working folder, so a caller's relative
# paths keep their meaning.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
build_dir=$root/build

source "$root/scripts/lib/packages.sh"

# Lets ccache answer for any checkout of the project, and for files that use a precompiled header.
export CCACHE_BASEDIR=$root
export CCACHE_NOHASHDIR=1
export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime

configure() {
    cmake -S "$root" --preset release --log-level=WARNING \
        ${WAYPOST_WERROR:+"-DWAYPOST_WERROR=$WAYPOST_WERROR"} "$@" >/dev/null
}

build() {
    cmake --build "$build_dir" --target "$@" >&2
}

# A first build leaves the tests out, as they need more packages.
build_programs() {
    [[ -f $build_dir/build.ninja ]] || configure -DBUILD_TESTING=OFF
    build "$@"
}

# Becomes the Python package named. nginx and HAProxy are in sbin, which only root has in PATH.
run_python() {
    PATH=$PATH:/usr/sbin PYTHONPATH=$root/scripts/lib:$root/tests exec python3 -P -m "$@"
}
