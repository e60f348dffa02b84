#include "core/base/ProgressMeter.h"

#include <QObject>

#include <cmath>

namespace tinct {
namespace {

using namespace std::chrono_literals;

QString timeLeft(double seconds)
{
    const long minutes = std::lround(seconds / 60);
    if (seconds < 60) {
        return QObject::tr("%1 s left").arg(std::ceil(seconds));
    }
    if (minutes < 90) {
        return QObject::tr("%1 min left").arg(minutes);
    }
    return QObject::tr("%1 h %2 min left").arg(minutes / 60).arg(minutes % 60);
}

} // namespace

QString ProgressMeter::describe(const Progress& progress, Clock::time_point now)
{
    if (progress.activity != m_activity || (!m_readings.empty() && progress.done < m_readings.back().done)) {
        m_activity = progress.activity;
        m_readings.clear();
    }
    m_readings.push_back({now, progress.done});
    while (now - m_readings.front().time > 10s) {
        m_readings.pop_front();
    }

    if (progress.total == 0) {
        return progress.done == 0 ? m_activity + u'…' : QStringLiteral("%1… %L2").arg(m_activity).arg(progress.done);
    }
    const QString count = QObject::tr("%1 %L2 of %L3").arg(m_activity).arg(progress.done).arg(progress.total);
    const std::chrono::duration<double> span = now - m_readings.front().time;
    if (span < 1s || progress.done == m_readings.front().done) {
        return count;
    }
    const double rate = static_cast<double>(progress.done - m_readings.front().done) / span.count();
    return QObject::tr("%1 · %L2 a second · %3")
        .arg(count)
        .arg(rate, 0, 'f', rate < 10 ? 1 : 0)
        .arg(timeLeft(static_cast<double>(progress.total - progress.done) / rate));
}

} // namespace tinct
