# shellcheck shell=bash disable=SC2154
# Builds the application `chooser`, and writes models for it by hand, so that no choice rests on a timing.

copy_application chooser
run "$tutti" compose main.xml --build
run ./main 1
machine=$(basename "$TUTTI_HOME"/models/*)
store=$TUTTI_HOME/models/$machine
rm -r "$TUTTI_HOME/models"
cp tutti-glue/tutti-tables.c "$work/first-tables.c"

fingerprint_of() {
    sed -n "s/^ *{\"$1\", TUTTI_[A-Z]*, \"\([0-9a-f]*\)\".*/\1/p" "$work/first-tables.c"
}

file_of() {
    echo "$store/pick/${1//[:=]/_}-$(fingerprint_of "$1").json"
}

# Arguments: a variant, its milliseconds as a formula in n, and optionally its threads and the largest n.
write_model() {
    mkdir -p "$store/pick"
    awk -v variant="$1" -v hash="$(fingerprint_of "$1")" -v threads="${3:-1}" -v top="${4:-4096}" '
        BEGIN {
            printf "{\"format\": 1, \"interface\": \"pick\", \"variant\": \"%s\", \"fingerprint\": \"%s\",\n", variant, hash
            printf "\"context\": [\"n\"], \"models\": [{\"device\": \"host\", \"activity\": \"run\",\n"
            printf "\"threads\": %d, \"runs\": 16, \"cells\": [\n", threads
            for (n = 1; n <= top; n *= 2) {
                t = ('"$2"') / 1000
                printf "%s{\"at\": [%d], \"seconds\": [%g, %g, %g]}\n", (n > 1 ? "," : ""), n, t, t, t
            }
            print "]}]}"
        }' >"$(file_of "$1")"
}

# pick_small wins up to n = 100, and the second pick_large from there on. The argument is the largest n.
write_models() {
    write_model pick_slow "1000 + 10 * n" 1 "$@"
    write_model pick_small "n" 1 "$@"
    write_model pick_close "1.05 * n" 1 "$@"
    write_model pick_team "1000 + 10 * n" 1 "$@"
    write_model pick_large:STEP=1 "500 + n" 1 "$@"
    write_model pick_large:STEP=2 "90 + n / 10" 1 "$@"
    write_model pick_large:STEP=3 "400 + n" 1 "$@"
}

# The sums of all files of models.
snapshot() {
    find "$TUTTI_HOME/models" -name '*.json' -exec cksum {} + | sort
}

matches() {
    grep -qE -- "$1" "$log" || fail "nothing like '$1' was printed"
}

# One core leaves an OpenMP variant the one thread that its model is for.
export STARPU_NCPU=1
