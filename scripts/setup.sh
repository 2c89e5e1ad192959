# shellcheck shell=bash disable=SC2034 # Its variables are for the scripts that source it.
# Installing and building, for scripts/run, scripts/test and .ci/run. All of it talks on standard
# error, so that standard output stays the program's.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

# Debian's names.
program_packages=(
  g++ cmake ninja-build pkgconf python3 libvulkan1
  libbenchmark-dev libcereal-dev libcli11-dev libcsv-dev libfmt-dev libjs-chart.js libpugixml-dev
  librandom123-dev libsleef-dev libtbb-dev libxxhash-dev libyaml-cpp-dev nlohmann-json3-dev
  libopenblas-dev libutfcpp-dev libminizip-dev tao-pegtl-dev
)
toolchain_packages=(
  libvulkan-dev libshaderc-dev glslang-dev glslang-tools spirv-tools spirv-headers
)
test_packages=(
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

install_missing() {
  if ! has apt-get || ! has dpkg-query; then
    [[ -d $build ]] || say "there is no apt here, so install your system's equivalents of: $*"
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

# conda-forge's packages, in a folder for each environment. The headers are kept apart from the
# compiler, which they could hold back to an older release, and the test driver from both.
conda=$root/build/conda

conda_client() { type -P micromamba || type -P mamba || type -P conda; }

# Takes the environment's name and its packages. Fails where they can't be had.
conda_install() {
  local folder=$conda/$1 client
  shift
  [[ $(cat "$folder/installed" 2>/dev/null) == "$*" ]] && return
  client=$(conda_client) || return
  say "installing from conda-forge: $*"
  rm -rf "$folder"
  "$client" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@" \
    >&2 </dev/null && echo "$*" >"$folder/installed"
}

# Sets `toolchain` to conda, sdk or system: to VKBENCH_TOOLCHAIN if given, else the first at hand.
install_toolchain() {
  toolchain=${VKBENCH_TOOLCHAIN:-}
  if [[ -z $toolchain && -d ${VULKAN_SDK:-} ]]; then
    toolchain=sdk
  fi
  case $toolchain in
    '' | conda)
      if conda_install compiler 'shaderc>=2026.3' 'spirv-tools>=2026.4' &&
        conda_install headers 'libvulkan-headers>=1.4.341' 'spirv-headers>=1.4.341'; then
        toolchain=conda
        return
      fi
      if [[ -n $toolchain$(conda_client) ]]; then
        say "could not get the shader toolchain from conda-forge;" \
          "VKBENCH_TOOLCHAIN=system builds with the system's"
        exit 2
      fi
      toolchain=system
      ;;
    sdk | system) ;;
    *)
      say "VKBENCH_TOOLCHAIN is '$toolchain', not conda, sdk or system"
      exit 2
      ;;
  esac
  if [[ $toolchain == system ]]; then
    unset VULKAN_SDK
    install_missing "${toolchain_packages[@]}"
  fi
}

install_for_program() {
  if has_vulkan_driver; then
    install_missing "${program_packages[@]}"
  else
    install_missing "${program_packages[@]}" mesa-vulkan-drivers
  fi
  install_toolchain
}

# Sets `test_driver` to the folder that holds lavapipe and the validation layer.
install_for_tests() {
  install_missing "${program_packages[@]}" "${test_packages[@]}"
  install_toolchain
  if [[ $toolchain == conda ]]; then
    test_driver=$conda/lavapipe
    conda_install lavapipe 'mesa-lavapipe>=26' vulkan-validation-layers || exit 2
    # Its library is the oracle for block formats, and llama-bench is a program to capture.
    conda_install ggml 'llama.cpp>=9222[build=cpu*]' || exit 2
  else
    test_driver=/usr
    install_missing mesa-vulkan-drivers vulkan-validationlayers
  fi
}

is_configured() { [[ $(cat "$build/toolchain" 2>/dev/null) == "$toolchain" ]]; }

# Takes CMake's options. A change of toolchain starts afresh, since CMake remembers what it found.
configure() {
  local options=()
  is_configured || options+=(--fresh)
  if [[ $toolchain == conda ]]; then
    options+=("-DVKBENCH_TOOLCHAIN_PREFIXES=$conda/compiler;$conda/headers")
  fi
  if has ninja; then
    export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
  fi
  cmake -S "$root" -B "$build" --log-level=WARNING ${options[@]+"${options[@]}"} "$@" >&2 &&
    echo "$toolchain" >"$build/toolchain"
}

# Silent when there is nothing to do. Runs started side by side take turns.
build_target() {
  local lock=()
  if has flock; then
    lock=(flock "$build")
  fi
  ${lock[@]+"${lock[@]}"} cmake --build "$build" --parallel "$cores" --target "$@" |
    sed -e '/Re-checking globbed directories/d' -e '/no work to do/d' >&2
}

# Two at a time, since lavapipe and the reference each use every core. Takes ctest's options.
run_tests() { ctest --test-dir "$build" -j2 --output-on-failure --no-tests=error "$@"; }
