# Sourced by the other scripts.

# step NAME COMMAND...: runs the command, and says how long it took.
step() {
    local name=$1 started=$SECONDS
    shift
    printf '\n== %s\n' "$name"
    "$@"
    printf '== %s: %d s\n' "$name" $((SECONDS - started))
}
