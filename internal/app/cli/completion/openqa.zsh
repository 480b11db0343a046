#compdef openqa
# Completes commands and flags, and otherwise file names.
_openqa() {
  local -a ask found
  (( CURRENT > 2 )) && ask+=("$words[2]")
  [[ $words[CURRENT] == -* ]] && ask+=(-)
  found=(${(f)"$(SHELL=zsh openqa "${ask[@]}" --generate-bash-completion 2>/dev/null)"})
  if (( $#found )); then _describe openqa found; else _files; fi
}
compdef _openqa openqa
