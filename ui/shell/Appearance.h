#pragma once

#include <QObject>

class QDBusVariant;
class QIcon;
class QMenu;
class QSettings;

namespace tinct {

/// Keeps the application light or dark: as the user chose, or else as the desktop is.
class Appearance : public QObject {
    Q_OBJECT

public:
    /// Applies the theme, so it comes before any widget.
    explicit Appearance(QSettings& settings);

    /// Follows the desktop's setting from now on. Until it answers, the palette that Qt started with decides.
    void followDesktop();

    [[nodiscard]] QMenu* makeMenu(QWidget* parent);

private slots:
    void noticeSetting(const QString& group, const QString& key, const QDBusVariant& value);

private:
    void apply() const;

    QSettings& m_settings;
    bool m_isPlatformDark;
    bool m_isDesktopDark;
};

[[nodiscard]] QIcon applicationIcon();

} // namespace tinct
