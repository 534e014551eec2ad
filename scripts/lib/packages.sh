# shellcheck shell=bash disable=SC2034  # the scripts that source this use the lists
# The Debian packages that each job needs, and how the missing ones get installed.

os_release() {
    sed -n "s/^$1=//p" /etc/os-release 2>/dev/null | tr -d '"' || true
}

build_packages=(
    g++ cmake ninja-build ccache mold pkgconf
    qt6-base-dev qt6-httpserver-dev qt6-websockets-dev qt6-svg-dev qt6-qpa-plugins
    libsqlite3-dev libpq-dev libhiredis-dev libcurl4-openssl-dev libsodium-dev libxxhash-dev libicu-dev
    libtomlplusplus-dev libcli11-dev libexpected-dev
    libssl-dev qtkeychain-qt6-dev
    libcsv-dev libpng-dev libqrencode-dev libre2-dev libyaml-cpp-dev uap-core tzdata
    bootstrap-icons fonts-inter fonts-dejavu-core ca-certificates
)
wayland_packages=(qt6-wayland)
cluster_packages=(python3 python3-aiosmtpd openssl postgresql redis-server haproxy)
test_packages=(curl gnome-keyring zbar-tools xvfb xauth dbus-daemon chromium chromium-sandbox nodejs "${cluster_packages[@]}")
# A Node.js that is not Debian's brings its own npm, and conflicts with Debian's.
npm_packages=()
command -v npm >/dev/null || npm_packages=(npm)
test_packages+=("${npm_packages[@]}")
# Debian lacks the Standard Webhooks project's library, which the tests verify signatures with.
standardwebhooks_version=1.4.2
bench_packages=(python3 wrk nginx postgresql redis-server)
llvm_version=22
lint_packages=(
    "clang-format-$llvm_version" "clang-tidy-$llvm_version" "clang-tools-$llvm_version"
    nodejs "${npm_packages[@]}" git python3 shellcheck flake8 mypy python3-aiosmtpd
)

if [[ $(os_release VERSION_CODENAME) == bookworm ]]; then
    build_packages+=(libboost1.81-dev libboost-json1.81-dev) # its default Boost is too old
    test_packages+=(prometheus)        # for promtool
else
    build_packages+=(libboost-dev libboost-json-dev qt6-svg-plugins)
    test_packages+=(promtool)
fi

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

install_packages() {
    if [[ $(os_release ID) != debian ]]; then
        echo "This is not Debian, so nothing is installed for you." \
            "Waypost needs what Debian calls: $*" >&2
        return
    fi

    local package missing=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    local install=("$(dirname "${BASH_SOURCE[0]}")/apt-install" "${missing[@]}")
    echo "Installing ${missing[*]}" >&2
    if ((EUID == 0)); then
        "${install[@]}" >&2
    elif command -v sudo >/dev/null; then
        sudo "${install[@]}" >&2
    else
        echo "That takes root, and there is no sudo. As root, run: ${install[*]}" >&2
        return 1
    fi
}
