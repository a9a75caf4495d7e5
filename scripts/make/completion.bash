# Bash completion for nqueens and nqueens-textbook. Every word comes from the program's own help.

# _nqueens_listed HEADING: the first word of each entry in that part of the help on standard input.
_nqueens_listed() { sed -En "/^$1:/,/^\$/s/^  (-., )?([^ ]+).*/\\2/p"; }

# _nqueens_values PROGRAM HELP OPTION PLACEHOLDER
_nqueens_values() {
  local name=${3#--}
  case $3:$4 in
  --kernel:*) echo auto gpu && "$1" --version | sed -n 's/^kernels: //p' | tr -d , ;;
  --engine:*) echo auto && _nqueens_listed Engines <<<"$2" ;;
  --block:*) echo diagonals ;;
  *'|'*) echo "${4//|/ }" ;;
  *) _nqueens_listed "${name^}s" <<<"$2" ;; # --format's are under "Formats:"
  esac
}

_nqueens() {
  local program=${1/#\~\//$HOME/} word=$2 previous=$3 first=${COMP_WORDS[1]}
  local commands help placeholder='' words=''
  COMPREPLY=()
  commands=$("$program" --help 2>/dev/null | _nqueens_listed Commands)
  if ((COMP_CWORD == 1)); then
    mapfile -t COMPREPLY < <(compgen -W "$commands --help --version" -- "$word")
    return
  fi
  grep -qxF -- "$first" <<<"$commands" || first=count
  help=$("$program" "$first" --help 2>/dev/null)

  # Bash splits --option=value into three words.
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $help =~ $'\n  '"$previous "([^ ]+) && $previous == --* ]] && placeholder=${BASH_REMATCH[1]}
  if [[ $placeholder ]]; then
    words=$(_nqueens_values "$program" "$help" "$previous" "$placeholder")
  elif [[ $word == -* ]]; then
    words=$(_nqueens_listed Options <<<"$help")
  else
    placeholder=${help%%$'\n'*} # the usage line names the operands
  fi
  case $placeholder in
  *FILE*) compopt -o default ;;
  *DIR*) compopt -o dirnames ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -F _nqueens nqueens nqueens-textbook
