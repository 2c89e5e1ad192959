# shellcheck shell=bash
# Bash completion. Names come from the program itself, so a user's own spec completes too.
_vkbench() {
  local program=$1 word=$2 previous=$3 names="" subject=() typed
  COMPREPLY=()
  if [[ $word == -* ]]; then
    for typed in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
      [[ $typed == -* ]] && break
      subject+=("${typed/#\~/$HOME}")
    done
    names=$("$program" "${subject[@]}" --help 2>/dev/null | grep -oE -- '--[a-z][a-z0-9-]*')
  elif ((COMP_CWORD == 1)); then
    names="accuracy capture check compare devices init list report tune $("$program" list --names)"
  elif [[ $previous == --cache ]]; then
    names="cold hot"
  elif [[ $previous == --sanitize ]]; then
    names="off sample all"
  elif [[ $previous == --like || ($previous != -* && ${COMP_WORDS[1]} =~ ^(accuracy|check|list|tune)$) ]]; then
    names=$("$program" list --names)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$names" -- "$word" | sort -u)
}
complete -o default -F _vkbench vkbench
