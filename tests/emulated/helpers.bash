# What the tests under qemu share. Each test defines `emulated`, which runs the command.
load ../cli/helpers

# every_engine_matches KERNEL: the engines that have kernels choose that one, and every engine's
# counts from N = 1 match the known values.
every_engine_matches() {
  local -A largest=([permutation]=9 [vector]=14 [split]=17)
  local engine last kernel kernels=()
  for engine in $(emulated count --help | listed_under Engines); do
    last=${largest[$engine]:-11}
    kernel=$(emulated 8 --engine "$engine" --kernel "$1" --json | jq -r .kernel)
    kernels+=("$kernel")
    emulated "1..$last" --engine "$engine" --threads 2 --json >counts
    prints "$(seq -f "%g match $kernel" "$last")" jq -r '"\(.n) \(.check) \(.kernel)"' counts
  done
  [[ " ${kernels[*]} " == *" $1 "* ]]
}
