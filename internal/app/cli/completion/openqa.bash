# Completes commands and flags, and otherwise leaves file names to the shell.
_openqa() {
  local word=${COMP_WORDS[COMP_CWORD]} ask=()
  if ((COMP_CWORD > 1)); then ask+=("${COMP_WORDS[1]}"); fi
  if [[ $word == -* ]]; then ask+=(-); elif ((COMP_CWORD > 2)); then return; fi
  COMPREPLY=($(compgen -W "$(SHELL=bash openqa "${ask[@]}" --generate-bash-completion 2>/dev/null)" -- "$word"))
}
complete -o bashdefault -o default -F _openqa openqa
