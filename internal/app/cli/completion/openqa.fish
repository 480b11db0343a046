# Completes commands and flags, beside file names.
function __openqa_complete
    set -l ask (commandline -opc)[2]
    string match -q -- '-*' (commandline -ct); and set -a ask -
    env SHELL=fish openqa $ask --generate-bash-completion 2>/dev/null
end
complete -c openqa -a '(__openqa_complete)'
