#include "app/cli/ArgumentChecks.h"

#include "app/cli/Usage.h"

#include <cmath>

namespace tinct::cli {
namespace {

std::string checkPath(const std::string& text)
{
    return text.empty() ? "The path is empty. Name a file or a folder." : "";
}

std::string checkNumber(const std::string& text)
{
    return std::isfinite(std::strtod(text.c_str(), nullptr)) ? "" : "“" + text + "” is not a number that can be used.";
}

} // namespace

void addArgumentChecks(CLI::App& command)
{
    static const QStringList paths{"DIR", "FILE", "FOLDER", "OUT", "PATH", "PHOTO", "PICTURE"};
    static const QStringList numbers{"N", "WEIGHT"};
    for (CLI::Option* option : command.get_options()) {
        const QString kind = placeholderOf(*option).section('.', 0, 0);
        if (paths.contains(kind)) {
            option->check(checkPath);
        } else if (numbers.contains(kind)) {
            option->check(checkNumber);
        }
    }
    for (CLI::App* below : command.get_subcommands([](CLI::App*) { return true; })) {
        addArgumentChecks(*below);
    }
}

} // namespace tinct::cli
