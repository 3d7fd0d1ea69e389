#!/usr/bin/env bash
# The package is unpacked beside the test rather than installed, and apt is asked whether it could install it.
source "$(dirname "$0")/../applications/lib/common.sh"
# shellcheck source=lib/project.sh
source "$applications/../consumer/lib/project.sh"
command -v dpkg-shlibdeps >/dev/null || skip "this is no Debian system"

pack=(cpack --config "$built/CPackConfig.cmake" -B "$work/package")
if ! dpkg-query --search "$(sed -n 's/^STARPU_CONFIG_HEADER:FILEPATH=//p' "$built/CMakeCache.txt")"; then
    exits_with 1 "${pack[@]}"
    printed "belongs to no package"
    exit
fi
run "${pack[@]}"
package=$(echo "$work"/package/tutti_*.deb)
run dpkg-deb --field "$package" Depends
printed "libstarpu-dev" "libstarpu-1." "libclang-cpp19" "libclang-common-19-dev" "libpugixml" "libhwloc" "make"
run apt-get install --simulate --no-install-recommends "$package"
printed "Inst tutti"

run dpkg-deb --extract "$package" "$work/root"
for file in share/bash-completion/completions/tutti share/zsh/vendor-completions/_tutti lib/pkgconfig/tutti.pc; do
    [[ -f $work/root/usr/$file ]] || fail "the package lacks $file"
done
builds_and_runs "-DCMAKE_PREFIX_PATH=$work/root/usr"
uses_runtime_of "$work/root/usr"
