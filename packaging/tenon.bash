# shellcheck shell=bash
# Completion for tenon and tenon-opt. Flags and names come from the program, so they include those of
# plugins. Plugins that a tenon.ini names are not asked: pressing Tab must not run a project's code.

_tenon() {
  local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} choices=""
  [[ $program == *-opt ]] && command=opt

  if [[ $program != *-opt ]] && ((COMP_CWORD == 1)); then
    choices=$("$program" --help | sed -n 's/^  \([a-z]*\) .*/\1/p')
  elif [[ $word == -* ]]; then
    local asked=("$program" "$command")
    [[ $program == *-opt ]] && asked=("$program")
    choices=$("${asked[@]}" --help 2>/dev/null | sed -n 's/^  \(-[-[:alnum:]_]*\).*/\1/p')
  elif [[ $previous == -p && $command != opt ]]; then
    choices=$(_tenon_names "$program" pipelines)
  elif [[ $previous == explain ]]; then
    choices=$(for kind in passes pipelines targets; do _tenon_names "$program" $kind; done)
  elif [[ $previous == list ]]; then
    choices="plugins passes pipelines dialects analyses rules targets listeners"
  elif [[ $previous == new ]]; then
    choices="pass dialect listener rules"
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

# compgen expands its words, so only plain ones are passed on.
_tenon_names() {
  {
    "$1" list "$2" --config=/dev/null
    [[ $2 == passes ]] || sed -n "s/^ *\[${2%s}\.\(.*\)\].*/\1 /p" tenon.ini
  } 2>/dev/null | sed -n 's/^\([-[:alnum:]_.]*\) .*/\1/p'
}

complete -o default -F _tenon tenon tenon-opt
