# Fish completion for tinct-cli. The program itself knows its commands; where it offers nothing, Fish offers files.
function __tinct_cli_words
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    tinct-cli complete :$words[2..] ":$current" 2>/dev/null
end
complete -c tinct-cli -n '__tinct_cli_words | string length -q' -f -a '(__tinct_cli_words)'
