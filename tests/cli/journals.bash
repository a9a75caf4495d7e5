# What the tests of saved counts share.

engines() { nqueens count --help | sed -n '/^Engines:/,/^$/s/^  \([a-z]*\).*/\1/p'; }

# The records in a folder, without the headers.
records() { cat "$1"/*.journal 2>/dev/null | grep '^[0-9]' || true; }

has_records() { [[ $(records "$1") ]]; }

# eventually COMMAND...: it succeeds within two minutes.
eventually() {
  local deadline=$((SECONDS + 120))
  until "$@"; do
    ((SECONDS < deadline)) || return
    sleep 0.05
  done
}

# gzip ends its output with the CRC-32 and the length.
crc32() { printf %s "$1" | gzip | tail -c8 | od -An -N4 -tx4 --endian=little | tr -d ' '; }

# forged FILE 'TASK COUNT MICROSECONDS': that record, as the run of FILE would have written it.
forged() {
  local header record=$2
  header=$(head -1 "$1")
  [[ $header =~ \ run=([^ ]+) ]] && record+=" 0 ${BASH_REMATCH[1]}"
  echo "$record $(crc32 "${header% program=*}$record")"
}

# alter FILE TASK CHANGE: adds CHANGE to the task's count, and keeps the checksum valid.
alter() {
  local count
  count=$(awk -v task="$2" '$1 == task { print $2 }' "$1")
  sed -i "s/^$2 .*/$(forged "$1" "$2 $((count + $3)) 1")/" "$1"
}

# rewrite_header FILE SED-SCRIPT, and keep its checksum valid.
rewrite_header() {
  local text
  text=$(head -1 "$1" | sed "s/ [^ ]*$//; $2")
  sed -i "1c $text $(crc32 "$text")" "$1"
}

# revalue FILE EXPRESSION: every count becomes that Python expression of `task` and `count`.
revalue() {
  python3 - "$@" <<'END'
import sys, zlib
header, *records = open(sys.argv[1]).read().splitlines()
identity, value = header[: header.index(" program=")], eval("lambda task, count: " + sys.argv[2])
with open(sys.argv[1], "w") as file:
    print(header, file=file)
    for record in records:
        task, count, *rest = record.split()
        text = " ".join([task, str(value(int(task), int(count))), *rest[:3]])
        print(text, "%08x" % zlib.crc32((identity + text).encode()), file=file)
END
}

# reported FILTER DIR...
reported() { nqueens report "${@:2}" --json 2>/dev/null | jq -c "$1"; }

# withholds TEXT COMMAND...: status 1, no total, and TEXT among the reasons.
withholds() {
  run -1 --separate-stderr "${@:2}"
  # shellcheck disable=SC2154 # bats' run sets these
  [[ -z $output && $stderr == *"$1"* ]]
}
