#include "app/cli/Usage.h"
#include "core/base/Installation.h"

#include <QRegularExpression>

namespace tinct::cli {
namespace {

struct Entry {
    QString term;
    QString meaning;
};

struct Section {
    QString title;
    QString usage;
    QString text;
    QList<Entry> entries;
    QString footer; ///< Laid out for a terminal, so its lines are kept.
};

QString sentence(const std::string& text)
{
    return QString::fromStdString(text.empty() || text.ends_with('.') ? text : text + '.');
}

Entry entryFor(const CLI::Option& option)
{
    const QString name = option.get_positional() ? "" : QString::fromStdString(option.get_name());
    const QString more = option.get_positional() && option.get_items_expected_max() > 1 ? "..." : "";
    const QStringList choices = choicesOf(option);
    return {(name + ' ' + placeholderOf(option) + more).trimmed(),
            sentence(option.get_description()) + (choices.isEmpty() ? "" : " One of `" + choices.join("`, `") + "`.")};
}

Section sectionFor(const CLI::App& command, const QString& name)
{
    Section section{.title = name,
                    .usage = name,
                    .text = sentence(command.get_description()),
                    .footer = QString::fromStdString(command.get_footer()).trimmed()};
    QList<Entry> options;
    for (const CLI::Option* option : visibleOptions(command, false)) {
        if (option != command.get_help_ptr() || command.get_parent() == nullptr) {
            options << entryFor(*option);
        }
    }
    section.usage += options.isEmpty() ? "" : " [OPTIONS]";
    for (const CLI::Option* argument : visibleOptions(command, true)) {
        section.entries << entryFor(*argument);
        section.usage += (argument->get_required() ? " %1" : " [%1]");
        section.usage = section.usage.arg(section.entries.last().term);
    }
    for (const CLI::App* child : visibleCommands(command)) {
        section.entries << Entry{QString::fromStdString(child->get_name()), sentence(child->get_description())};
    }
    if (!visibleCommands(command).empty()) {
        section.usage += command.get_require_subcommand_min() > 0 ? " COMMAND" : " [COMMAND]";
    }
    section.entries << options;
    return section;
}

QList<Section> sectionsFor(const CLI::App& command, const QString& name)
{
    QList<Section> sections{sectionFor(command, name)};
    for (const CLI::App* child : visibleCommands(command)) {
        sections << sectionsFor(*child, name + ' ' + QString::fromStdString(child->get_name()));
    }
    return sections;
}

QList<Section> manualOf(const CLI::App& app)
{
    QList<Section> sections = sectionsFor(app, "tinct-cli");
    sections << Section{
        .title = "Output and exit status",
        .text = "With `--json`, standard output is one JSON object a line and nothing else, with "
                "absolute paths. Progress and messages go to standard error.",
        .entries = {{"0", "Done, even if some files were skipped."}, {"1", "Failed."}, {"2", "Wrong usage."}}};
    return sections;
}

QStringList asMarkdown(const QList<Section>& sections)
{
    QStringList lines{"# Command reference", "",
                      "`tinct-cli manual markdown > docs/commands.md` writes this page from the program's own help."};
    for (const Section& section : sections) {
        lines << "" << "## " + section.title << "" << section.text;
        if (!section.usage.isEmpty()) {
            lines << "" << "```" << section.usage << "```";
        }
        if (!section.entries.isEmpty()) {
            lines << "" << "| Term | Meaning |" << "|---|---|";
        }
        for (Entry entry : section.entries) {
            lines << QStringLiteral("| `%1` | %2 |")
                         .arg(entry.term.replace('|', "\\|"), entry.meaning.replace('|', "\\|").simplified());
        }
        if (!section.footer.isEmpty()) {
            lines << "" << "```" << section.footer.split('\n') << "```";
        }
    }
    return lines;
}

/// A line of text that roff takes for nothing else, with `code` in bold.
QString roff(QString text)
{
    static const QRegularExpression code("`([^`]*)`");
    return "\\&" + text.replace('\\', "\\e").replace('-', "\\-").replace(code, "\\fB\\1\\fR");
}

QStringList asManPage(const QList<Section>& sections)
{
    QStringList lines{QStringLiteral(R"(.TH TINCT-CLI 1 "" "Tinct %1" "User Commands")").arg(version()), ".SH NAME",
                      R"(tinct-cli \- search your photos by example, from the command line)"};
    for (const Section& section : sections) {
        lines << ".SH " + (&section == &sections.first() ? "SYNOPSIS" : section.title.toUpper());
        if (!section.usage.isEmpty()) {
            lines << ".B" << roff(section.usage) << ".PP";
        }
        lines << roff(section.text);
        for (const Entry& entry : section.entries) {
            lines << ".TP" << roff('`' + entry.term + '`') << roff(entry.meaning.simplified());
        }
        for (const QString& line : section.footer.split('\n', Qt::SkipEmptyParts)) {
            lines << ".PP" << roff(line);
        }
    }
    return lines << ".SH SEE ALSO" << ".BR tinct (1)";
}

} // namespace

void addManualCommand(CLI::App& app, Console& console)
{
    using Writer = QStringList (*)(const QList<Section>&);
    const auto writer = std::make_shared<Writer>();
    CLI::App& command = *app.add_subcommand("manual", "Print the reference for all commands")->group("");
    addChoice(command, "format", *writer, {{"markdown", asMarkdown}, {"man", asManPage}}, "Its format")->required();
    command.callback([&app, &console, writer] {
        const QStringList lines = (*writer)(manualOf(app));
        console.print({{"text", lines.join('\n')}}, lines);
    });
}

} // namespace tinct::cli
