#pragma once

#include "core/base/Path.h"

#include <QStringList>

#include <functional>

class QWidget;

/// Each of these returns at once, and calls back only if the user goes through with it.
namespace tinct {

using PathChosen = std::function<void(const Path&)>;

void askForFolder(QWidget* parent, const QString& title, PathChosen chosen);
void askForFile(QWidget* parent, const QString& title, PathChosen chosen);

/// Each of `types` is like "Table (*.csv)". A name without an extension gets that of the chosen type.
void askWhereToSave(QWidget* parent, const QString& title, const QString& name, const QStringList& types,
                    PathChosen chosen);

void askForText(QWidget* parent, const QString& title, const QString& label, const QString& text,
                std::function<void(const QString&)> entered);

/// `verb` is on the button that goes ahead. Any `details` are shown as lines that scroll.
void askToConfirm(QWidget* parent, const QString& question, const QString& consequence, const QString& verb,
                  std::function<void()> confirmed, const QStringList& details = {});

} // namespace tinct
