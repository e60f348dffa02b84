#include "app/cli/Commands.h"

#include "core/base/FileDescriptor.h"
#include "core/color/ChosenColors.h"

namespace tinct::cli {
namespace {

/// A year or a month stands for its first day, or for its last if it ends a span.
QDate parseDate(const QString& text, bool isEnd)
{
    if (const QDate year = QDate::fromString(text, u"yyyy"); year.isValid()) {
        return isEnd ? year.addYears(1).addDays(-1) : year;
    }
    if (const QDate month = QDate::fromString(text, u"yyyy-MM"); month.isValid()) {
        return isEnd ? month.addMonths(1).addDays(-1) : month;
    }
    const QDate day = QDate::fromString(text, u"yyyy-MM-dd");
    return day.isValid()
             ? day
             : throw Error(QStringLiteral("“%1” is not a date such as 2024, 2024-06 or 2024-06-30.").arg(text));
}

/// It need not exist, since its disk may be away.
Path parseFolder(const QString& text)
{
    Path folder = std::filesystem::absolute(toPath(text));
    if (std::error_code absent; exists(folder, absent) && !is_directory(folder, absent)) {
        throw FileError(folder, ENOTDIR);
    }
    return folder;
}

} // namespace

CLI::Option* addParsed(CLI::App& command, const std::string& name, const std::function<void(const QString&)>& read,
                       const std::string& description)
{
    const auto take = [name, read](const std::string& text) {
        try {
            read(toText(text));
        } catch (const Error& error) {
            throw CLI::ValidationError(name, error.what());
        }
    };
    return command.add_option_function<std::string>(name, take, description);
}

void addFilterOptions(CLI::App& command, PhotoFilter& filter)
{
    const auto setColor = [&filter](const QString& text) {
        static_cast<void>(parseColor(text));
        filter.colorName = text;
    };
    const std::array options{
        addParsed(
            command, "--in", [&filter](const QString& text) { filter.folder = parseFolder(text); },
            "Only photos in this folder or below it")
            ->type_name("FOLDER"),
        addParsed(
            command, "--from", [&filter](const QString& text) { filter.from = parseDate(text, false); },
            "Only photos taken on or after this year, month or day")
            ->type_name("DATE"),
        addParsed(
            command, "--to", [&filter](const QString& text) { filter.to = parseDate(text, true); },
            "Only photos taken up to and including this one")
            ->type_name("DATE"),
        addParsed(
            command, "--camera", [&filter](const QString& text) { filter.camera = text; },
            "Only photos from this camera, as `status` names it")
            ->type_name("NAME"),
        addParsed(
            command, "--name", [&filter](const QString& text) { filter.nameContains = text; },
            "Only files whose name contains this"),
        addParsed(
            command, "--category", [&filter](const QString& text) { filter.category = text; },
            "Only photos in this category")
            ->type_name("NAME"),
        addParsed(command, "--with-color", setColor, "Only photos of which this color covers a tenth")
            ->type_name("COLOR"),
        command.add_option("--min-megapixels", filter.minMegapixels, "Only photos at least this large")
            ->check(CLI::Range(1e-6, 1e4, ""))
            ->type_name("N"),
        command.add_option("--max-megapixels", filter.maxMegapixels, "Only photos at most this large")
            ->check(CLI::Range(1e-6, 1e4, ""))
            ->type_name("N"),
    };
    for (CLI::Option* option : options) {
        option->group("Filters");
    }
}

} // namespace tinct::cli
