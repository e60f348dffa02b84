#include "ui/shell/Appearance.h"

#include "ui/widgets/look/Theme.h"

#include <QActionGroup>
#include <QDBusConnection>
#include <QDBusPendingReply>
#include <QGuiApplication>
#include <QMenu>
#include <QPainter>
#include <QSettings>
#include <QSvgRenderer>

namespace tinct {
namespace {

const QString themeKey = QStringLiteral("theme");

// The Settings interface of the XDG desktop portal, where 1 is "prefer dark" and 2 "prefer light".
const QString portal = QStringLiteral("org.freedesktop.portal.Desktop");
const QString portalPath = QStringLiteral("/org/freedesktop/portal/desktop");
const QString portalSettings = QStringLiteral("org.freedesktop.portal.Settings");
const QString schemeGroup = QStringLiteral("org.freedesktop.appearance");
const QString schemeKey = QStringLiteral("color-scheme");

} // namespace

Appearance::Appearance(QSettings& settings)
    : m_settings(settings)
    , m_isPlatformDark(QGuiApplication::palette().color(QPalette::Window).lightness() < 128)
    , m_isDesktopDark(m_isPlatformDark)
{
    apply();
}

void Appearance::followDesktop()
{
    qRegisterMetaType<QDBusVariant>(); // Else Qt 6.4 does not know the slot's parameter by name, and connects nothing.
    QDBusConnection bus = QDBusConnection::sessionBus();
    bus.connect({}, portalPath, portalSettings, QStringLiteral("SettingChanged"), this,
                SLOT(noticeSetting(QString, QString, QDBusVariant)));
    QDBusMessage read = QDBusMessage::createMethodCall(portal, portalPath, portalSettings, QStringLiteral("Read"));
    read << schemeGroup << schemeKey;
    connect(new QDBusPendingCallWatcher(bus.asyncCall(read), this), &QDBusPendingCallWatcher::finished, this,
            [this](QDBusPendingCallWatcher* call) {
                if (const QDBusPendingReply<QDBusVariant> reply = *call; reply.isValid()) {
                    noticeSetting(schemeGroup, schemeKey,
                                  reply.value().variant().value<QDBusVariant>()); // Read wraps it twice.
                }
            });
}

QMenu* Appearance::makeMenu(QWidget* parent)
{
    auto* menu = new QMenu(tr("Theme"), parent);
    auto* group = new QActionGroup(menu);
    for (const auto& [text, value] : {std::pair(tr("Like the desktop"), QString()),
                                      {tr("Light"), QStringLiteral("light")},
                                      {tr("Dark"), QStringLiteral("dark")}}) {
        QAction* action = group->addAction(menu->addAction(text, this, [this, chosen = value] {
            m_settings.setValue(themeKey, chosen);
            apply();
        }));
        action->setCheckable(true);
        action->setChecked(m_settings.value(themeKey).toString() == value);
    }
    return menu;
}

void Appearance::noticeSetting(const QString& group, const QString& key, const QDBusVariant& value)
{
    if (group == schemeGroup && key == schemeKey) {
        const uint scheme = value.variant().toUInt();
        m_isDesktopDark = scheme == 1 || (scheme != 2 && m_isPlatformDark);
        apply();
    }
}

void Appearance::apply() const
{
    const QString chosen = m_settings.value(themeKey).toString();
    applyTheme(chosen == u"dark" || (chosen != u"light" && m_isDesktopDark) ? Theme::Dark : Theme::Light);
}

QIcon applicationIcon()
{
    QSvgRenderer drawing(QStringLiteral(":/icons/tinct.svg"));
    QIcon sizes;
    for (const int side : {16, 32, 48, 88, 176}) {
        QPixmap picture(side, side);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        drawing.render(&painter);
        painter.end();
        sizes.addPixmap(picture);
    }
    return sizes;
}

} // namespace tinct
