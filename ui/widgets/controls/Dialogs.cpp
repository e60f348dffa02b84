#include "ui/widgets/controls/Dialogs.h"

#include "ui/widgets/controls/Controls.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStandardPaths>

namespace tinct {
namespace {

void open(QDialog* dialog, const QString& title)
{
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

QFileDialog* makeFileDialog(QWidget* parent, QFileDialog::FileMode mode, PathChosen chosen)
{
    auto* dialog = new QFileDialog(parent);
    dialog->setFileMode(mode);
    dialog->resize(820, 520);
    dialog->setOption(QFileDialog::ReadOnly, mode != QFileDialog::AnyFile); // Else it offers to rename and delete.
    QObject::connect(dialog, &QFileDialog::fileSelected, parent,
                     [chosen = std::move(chosen)](const QString& file) { chosen(toPath(file)); });
    return dialog;
}

/// "csv" from "Table (*.csv)".
QString extensionOf(const QString& type)
{
    return type.section(u'.', -1).chopped(1);
}

} // namespace

void askForFolder(QWidget* parent, const QString& title, PathChosen chosen)
{
    QFileDialog* dialog = makeFileDialog(parent, QFileDialog::Directory, std::move(chosen));
    dialog->setOption(QFileDialog::ShowDirsOnly);
    open(dialog, title);
}

void askForFile(QWidget* parent, const QString& title, PathChosen chosen)
{
    open(makeFileDialog(parent, QFileDialog::ExistingFile, std::move(chosen)), title);
}

void askWhereToSave(QWidget* parent, const QString& title, const QString& name, const QStringList& types,
                    PathChosen chosen)
{
    QFileDialog* dialog = makeFileDialog(parent, QFileDialog::AnyFile, std::move(chosen));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(types);
    dialog->setDefaultSuffix(extensionOf(types.front()));
    dialog->setDirectory(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
    dialog->selectFile(QString(name).replace(u'/', u' ') + u'.' + dialog->defaultSuffix());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                     [dialog](const QString& type) { dialog->setDefaultSuffix(extensionOf(type)); });
    open(dialog, title);
}

void askForText(QWidget* parent, const QString& title, const QString& label, const QString& text,
                std::function<void(const QString&)> entered)
{
    auto* dialog = new QInputDialog(parent);
    dialog->setLabelText(label);
    dialog->setTextValue(text);
    dialog->findChild<QLabel*>()->setTextFormat(Qt::PlainText);
    dialog->resize(360, 0);
    QObject::connect(dialog, &QInputDialog::textValueSelected, parent,
                     [entered = std::move(entered)](const QString& value) {
                         if (!value.trimmed().isEmpty()) {
                             entered(value.trimmed());
                         }
                     });
    open(dialog, title);
}

void askToConfirm(QWidget* parent, const QString& question, const QString& consequence, const QString& verb,
                  std::function<void()> confirmed, const QStringList& details)
{
    auto* dialog = new QDialog(parent);
    QPushButton* cancel = makeButton(QObject::tr("Cancel"), [dialog] { dialog->reject(); });
    QPushButton* proceed = makeButton(verb, [dialog] { dialog->accept(); }, Emphasis::Primary);
    auto* list = new QPlainTextEdit(details.join(u'\n'), dialog);
    list->setReadOnly(true);
    list->setAccessibleName(QObject::tr("Details"));
    list->setFrameShape(QFrame::NoFrame);
    list->setVisible(!details.isEmpty());
    dialog->setLayout(column({makeParagraph(question, TextStyle::Title), makeParagraph(consequence), Grow{list},
                              Space(), row({Stretch(), cancel, proceed})},
                             metrics::gap, QMargins() + 20));
    dialog->setMinimumWidth(details.isEmpty() ? 420 : 620);
    proceed->setFocus();
    QObject::connect(dialog, &QDialog::accepted, parent, std::move(confirmed));
    open(dialog, verb);
}

} // namespace tinct
