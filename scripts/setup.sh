# shellcheck shell=bash disable=SC2034 # Its variables are for the scripts that source it.
# Installing and building, for scripts/run, scripts/test and .ci/run. All of it talks on standard
# error, so that standard output stays the program's.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

# Debian 12's names.
program_packages=(
  g++ cmake ninja-build pkgconf
  libvulkan-dev libshaderc-dev glslang-dev glslang-tools spirv-tools spirv-headers
  libspirv-cross-c-shared-dev
  libbenchmark-dev libcereal-dev libcli11-dev libcsv-dev libfmt-dev libjs-chart.js libpugixml-dev
  librandom123-dev libsleef-dev libtbb-dev libxxhash-dev libyaml-cpp-dev nlohmann-json3-dev
  libutfcpp-dev tao-pegtl-dev
)
test_packages=(
  mesa-vulkan-drivers vulkan-validationlayers
  libgtest-dev libgmock-dev librapidcheck-dev libmpfr-dev libdnnl-dev
  chromium libbenchmark-tools python3-scipy python3-numpy python3-mpmath
)

say() { echo "vkbench: $*" >&2; }

has() { command -v "$1" >/dev/null; }

has_vulkan_driver() {
  local folder
  [[ -n ${VK_DRIVER_FILES:-}${VK_ICD_FILENAMES:-} ]] && return
  for folder in /etc /usr/share /usr/local/share "${XDG_DATA_HOME:-${HOME:-}/.local/share}"; do
    compgen -G "$folder/vulkan/icd.d/*.json" >/dev/null && return
  done
  return 1
}

is_configured() { [[ -f $build/cmake_install.cmake ]]; }

install_missing() {
  if ! has apt-get || ! has dpkg-query; then
    is_configured || say "there is no apt here, so install your system's equivalents of: $*"
    return
  fi
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status}:${Package} ' "$@" 2>/dev/null || true)
  for package; do
    [[ " $installed" == *" installed:$package "* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    has sudo || {
      say "there is no sudo here; as root, run: apt-get install ${missing[*]}"
      exit 2
    }
    as_root=(sudo)
  fi
  say "installing${as_root[*]:+ with sudo}: ${missing[*]}"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  # One unreachable source fails the update, though the packages may all come from another.
  "${apt[@]}" update >&2 </dev/null || true
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 </dev/null || {
    say "could not install: ${missing[*]}"
    exit 2
  }
}

install_for_program() {
  if has_vulkan_driver; then
    install_missing "${program_packages[@]}"
  else
    install_missing "${program_packages[@]}" mesa-vulkan-drivers
  fi
}

# Takes CMake's options.
configure() {
  if has ninja; then
    export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
  fi
  cmake -S "$root" -B "$build" --log-level=WARNING "$@" >&2
}

# Silent when there is nothing to do. Runs started side by side take turns.
build_target() {
  local lock=()
  if has flock; then
    lock=(flock "$build")
  fi
  ${lock[@]+"${lock[@]}"} cmake --build "$build" --parallel "$cores" --target "$1" |
    sed -e '/Re-checking globbed directories/d' -e '/no work to do/d' >&2
}

# Two at a time, since lavapipe and the reference each use every core. Takes ctest's options.
run_tests() { ctest --test-dir "$build" -j2 --output-on-failure --no-tests=error "$@"; }
