#!/usr/bin/env bash
# Sets `tutti probe` beside likwid-bench on the processor, and beside clpeak on each OpenCL device.
set -euo pipefail
export LC_ALL=C
tutti=${1:?usage: $0 PATH/TO/tutti}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
readonly rounds=3

# Adds lines of "unit rate value" to the figures of a side. The unit is `cpu`, or as in `opencl0`.
probe() {
    local start=$EPOCHREALTIME
    TUTTI_HOME=$(mktemp -d -p "$work") "$tutti" probe --json | tee -a "$work/all.json" >"$work/platform.json"
    awk -v start="$start" -v end="$EPOCHREALTIME" 'BEGIN { printf "tutti probe took %.1f s\n", end - start }'
    # Members are sorted, and indented by their depth.
    awk -F '"' '
        /^ "/ { section = $2 }
        { value = $3; gsub(/[:, ]/, "", value) }
        section == "cpu" && /^  "/ { print "cpu", $2, value }
        section == "devices" && /^   "/ { member[$2] = $2 == "kind" ? $4 : value }
        section == "devices" && /^  }/ {
            unit = member["kind"] (count[member["kind"]]++)
            for (name in member) print unit, name, member[name]
            delete member
        }' "$work/platform.json" >>"$work/tutti"
}

# Prints the best of the kernels from $4 on, in thousands of $1, on a working set of $2 gone through $3 times.
likwid() {
    local kernel
    for kernel in "${@:4}"; do
        likwid-bench -t "$kernel" -W "N:$2:$cores" -i "$3" >"$work/log" 2>&1 || tail -n 3 "$work/log" >&2
        awk -v unit="$1:" '$1 == unit { print $2 / 1000 }' "$work/log"
    done | sort -g | tail -n 1
}

run_likwid() {
    local cores set=sse fused='' small
    cores=$(awk '$1 == "cpu" && $2 == "measured_threads" { print $3; exit }' "$work/tutti")
    small=$((16 * cores))kB
    ! grep -qw avx /proc/cpuinfo || set=avx
    ! grep -qw avx512f /proc/cpuinfo || set=avx512
    [[ $set == sse ]] || ! grep -qw fma /proc/cpuinfo || fused=_fma
    {
        echo "cpu triad_gb_s $(likwid MByte/s 2GB 10 "stream_$set$fused" "stream_mem_$set")"
        echo "cpu read_gb_s $(likwid MByte/s 2GB 10 "load_$set")"
        echo "cpu float_gflop_s $(likwid MFlops/s "$small" 100000 "peakflops_sp_$set$fused")"
        echo "cpu double_gflop_s $(likwid MFlops/s "$small" 100000 "peakflops_$set$fused")"
    } >>"$work/peers"
}

# Of each test, the best vector width counts.
run_clpeak() {
    clpeak --global-bandwidth --compute-sp --compute-dp | awk '
        /Device:/ { unit = "opencl" (devices++) }
        /Global memory bandwidth/ { rate = "read_gb_s" }
        /Single-precision/ { rate = "float_gflop_s" }
        /Double-precision/ { rate = "double_gflop_s" }
        /^ +(float|double)[0-9]* +:/ && $NF > best[unit " " rate] { best[unit " " rate] = $NF }
        END { for (key in best) print key, best[key] }' >>"$work/peers"
}

median() {
    awk -v unit="$2" -v rate="$3" '$1 == unit && $2 == rate && NF == 3 { print $3 }' "$work/$1" | sort -g |
        awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'
}

touch "$work/peers"
for peer in likwid-bench clpeak; do
    command -v "$peer" >/dev/null || echo "$peer is not installed, so that comparison is skipped"
done
for ((round = 1; round <= rounds; ++round)); do
    probe
    ! command -v likwid-bench >/dev/null || run_likwid
    ((round != 2)) || ! command -v clpeak >/dev/null || run_clpeak
done

printf '\n%-9s %-15s %10s %10s %7s\n' device rate Tutti peer ratio
cut -d ' ' -f 1 "$work/tutti" | sort -u | while read -r unit; do
    for rate in triad_gb_s read_gb_s float_gflop_s double_gflop_s; do
        awk -v name="$unit" -v rate="$rate" -v own="$(median tutti "$unit" $rate)" -v peer="$(median peers "$unit" $rate)" '
            BEGIN {
                printf "%-9s %-15s %10.1f", name, rate, own
                if (peer > 0) printf " %10.1f %7.2f  %s", peer, own / peer, (own >= 0.9 * peer ? "met" : "MISSED")
                print ""
            }'
    done
done
printf '\nCaches in KiB, as hwloc has them and as each probe found their steps\n'
awk -F '[":, ]+' '
    /^  "/ { in_caches = $2 == "caches" }
    in_caches && /^    "/ { member[$2] = $3 }
    in_caches && /^   }/ {
        level = member["level"]
        listed[level] = member["bytes"] / 1024
        found[level] = found[level] " " ("measured_bytes" in member ? int(member["measured_bytes"] / 1024) : "none")
        delete member
    }
    END { for (level = 1; level in listed; ++level) printf "L%d %d:%s\n", level, listed[level], found[level] }' "$work/all.json"
awk -F '"' '/^ "/ { section = $2 } section == "devices" && /^   "kind"/ { kind = $4 }
    section == "devices" && /^   "name"/ { print kind (count[kind]++) " is " $4 }' "$work/platform.json"
