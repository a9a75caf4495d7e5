#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers

# random_maze SEED SIDE PERCENT_OF_WALLS
random_maze() {
  awk -v x="$1" -v side="$2" -v walls="$3" '
    function next_below(bound) { x = x * 16807 % 2147483647; return int(x / 7) % bound }
    BEGIN {
      start = next_below(side * side)
      goal = (start + 1 + next_below(side * side - 1)) % (side * side)
      for (cell = 0; cell < side * side; cell++)
        printf "%s%s", cell == start ? "S" : cell == goal ? "G" : next_below(100) < walls ? "#" : ".",
          (cell + 1) % side ? "" : "\n"
    }'
}

# breadth_first FLOOR <MAZE: the fewest moves from S to G over that character, or -1.
breadth_first() {
  awk -v floor="$1" '
    /^[SG#.*]+$/ {
      for (column = 1; column <= length; column++) {
        cell = NR * 1000 + column
        mark[cell] = substr($0, column, 1)
        if (mark[cell] == "S") { queue[last++] = cell; moves[cell] = 0 }
      }
    }
    END {
      split("1 -1 1000 -1000", steps)
      for (first = 0; first < last; first++) {
        cell = queue[first]
        if (mark[cell] == "G") { print moves[cell]; exit }
        for (i in steps) {
          to = cell + steps[i]
          if (!(to in moves) && (mark[to] == floor || mark[to] == "G")) {
            moves[to] = moves[cell] + 1
            queue[last++] = to
          }
        }
      }
      print -1
    }'
}

# The length that a method prints, or -1. The path that it draws must be as long, and lead to G.
path_length() {
  local status=0 length
  nqueens-textbook maze "$1" --method "$2" >drawn 2>/dev/null || status=$?
  ((status != 1)) || { echo -1 && return; }
  length=$(sed -n 's/^length: //p' drawn)
  (($(tr -cd '*' <drawn | wc -c) == length - 1 && $(breadth_first '*' <drawn) > 0)) &&
    [[ $(grep -v : drawn | tr '*' .) == "$(<"$1")" ]] && echo "$length"
}

@test "permutations come in lexicographic order, with N from either place" {
  prints $'1 2 3\n1 3 2\n2 1 3\n2 3 1\n3 1 2\n3 2 1' nqueens-textbook permutations 3
  prints $'1 2\n2 1' nqueens-textbook permutations <<<$' 2\r'
  prints 5040 wc -l < <(nqueens-textbook permutations 7 | sort -u)
  fails_with 4 'cannot write' bash -c 'nqueens-textbook permutations 32 >/dev/full'
}

@test "the three queens searches draw the boards that list does" {
  for method in filter pruned backtrack; do
    prints $'1\n\nTotal Answer: 1' nqueens-textbook queens 1 --method $method
    prints 'Total Answer: 0' nqueens-textbook queens 3 --method $method
    prints "$(nqueens list 8 --format binary)"$'\n\nTotal Answer: 92' \
      nqueens-textbook queens 8 --method $method
    # 8!, and the size of the backtrack tree in Knuth's TAOCP 7.2.2.
    [[ $stderr == "nodes visited: $([[ $method == filter ]] && echo 40320 || echo 2057)" ]]
  done
}

@test "split draws nothing, and counts what backtrack does" {
  local known=(1 0 0 2 10 4 40 92 352 724) # OEIS A000170, from N = 1
  for n in {1..10}; do
    prints "Total Answer: ${known[n - 1]}" nqueens-textbook queens "$n" --method split
    [[ $output == "$(nqueens-textbook queens "$n" 2>/dev/null | tail -1)" ]]
  done
  prints 'Total Answer: 10' nqueens-textbook queens --method split <<<5
}

@test "the examples in docs/textbook.md print what the page shows" {
  # shellcheck disable=SC2016 # the backquotes are Markdown's
  sed -n '/^```console$/,/^```$/{/^```/!p}' "$ROOT/docs/textbook.md" >shown
  mapfile -t examples < <(sed -n 's/^\$ //p' shown)
  ((${#examples[@]} > 0))
  for example in "${examples[@]}"; do
    echo "\$ $example"
    (cd "$ROOT" && bash -c "$example" 2>&1)
  done >printed
  diff shown printed
}

@test "on seeded mazes bound is as short as breadth-first search, and greedy sometimes longer" {
  local longer=0 closed=0
  for seed in {1..30}; do
    random_maze $((seed * 7919)) 24 32 >maze
    shortest=$(breadth_first . <maze)
    greedy=$(path_length maze greedy)
    [[ $(path_length maze bound) == "$shortest" ]]
    ((shortest < 0 ? greedy < 0 : greedy >= shortest))
    longer=$((longer + (greedy > shortest))) closed=$((closed + (shortest < 0)))
  done
  ((longer > 0 && closed > 0))
}

@test "a path through half of a 1000 x 1000 maze needs no deep stack" {
  floor=$(printf '.%.0s' {1..999}) wall=$(printf '#%.0s' {1..999})
  {
    echo "S$floor"
    for _ in {1..249}; do printf '%s\n' "$wall." ".$floor" ".$wall" ".$floor"; done
    printf '%s\n' "$wall." ".$floor" "G$wall"
  } >maze
  for method in greedy bound; do
    prints 'length: 500499' grep length < <(ulimit -s 512 && nqueens-textbook maze maze --method $method)
  done
}

@test "a maze is read as people save it, and drawn with its path" {
  prints $'S#G\n***\nlength: 4\nnodes visited: 5' \
    nqueens-textbook maze - < <(printf '\xef\xbb\xbfs # g\r\n\r\n. . .\r\n')
  fails_with 1 'there is no path' nqueens-textbook maze - <<<'S#G'
}

@test "bad input is refused with the cause" {
  refuses 'line 2: this row has 2 cells, not 3' nqueens-textbook maze - <<<$'S.G\n..'
  refuses 'line 1: cell 2 is not S, G, # or .' nqueens-textbook maze - <<<'S?G'
  refuses 'line 2: a second S' nqueens-textbook maze - <<<$'S.G\n..S'
  refuses 'the maze has no G' nqueens-textbook maze - <<<'S..'
  refuses 'larger than 4096 x 4096' bash -c 'yes . 2>&- | nqueens-textbook maze -'
  refuses 'FILE is missing' nqueens-textbook maze
  refuses "unknown method 'luck'" nqueens-textbook maze - --method luck
  refuses "unknown method 'luck'" nqueens-textbook queens 4 --method luck
  refuses 'the split method takes N up to 16, not 17' nqueens-textbook queens 17 --method split
  refuses "from 1 to 32, not '0'" nqueens-textbook queens 0
  refuses 'N is missing' nqueens-textbook permutations </dev/null
  refuses 'must be permutations, queens or maze' nqueens-textbook
}
