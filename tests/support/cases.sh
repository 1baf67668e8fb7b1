# For scripts that run several long checks, and go on after one fails.
failures=0

# run_case NAME COMMAND...: prints "ok", "skipped" (status 77) or "FAILED", and in the last case the command's output.
# Never call it in a condition, where Bash would ignore the failures inside the command.
run_case() {
    local name=$1 log status started=$SECONDS
    shift
    log=$(mktemp)
    set +e
    (set -e; "$@") >"$log" 2>&1
    status=$?
    set -e
    case $status in
    0) echo "ok: $name ($((SECONDS - started)) s)" ;;
    77) echo "skipped: $name ($(tail -n 1 "$log"))" ;;
    *) tail -n 300 "$log" | sed 's/^/    /' && echo "FAILED: $name" && failures=$((failures + 1)) ;;
    esac
    rm "$log"
}
