# shellcheck shell=bash disable=SC2034,SC2154  # sourced after common.sh, by the scripts that use the lists
# The npm packages that tests and lint need. Each version runs on Debian 12's Node.js 18.

npm_dir=$build_dir/npm

browser_npm_packages=(playwright-core@1.61.1)
test_npm_packages=("standardwebhooks@$standardwebhooks_version" "${browser_npm_packages[@]}")
lint_npm_packages=(
    typescript@5.9.3 @types/node@18.19.130 eslint@9.39.5 @eslint/js@9.39.5 prettier@3.10.3
    "${browser_npm_packages[@]}" # for its types
)

install_npm_packages() {
    local package missing=()
    for package in "$@"; do
        grep -qsF "\"version\": \"${package##*@}\"" "$npm_dir/node_modules/${package%@*}/package.json" ||
            missing+=("$package")
    done
    ((${#missing[@]} == 0)) ||
        npm install --prefix "$npm_dir" --save-exact --ignore-scripts --no-package-lock --no-audit --no-fund \
            "${missing[@]}" >&2
}
