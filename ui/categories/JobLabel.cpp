#include "ui/categories/JobLabel.h"

#include "core/base/ProgressMeter.h"
#include "ui/models/JobRunner.h"
#include "ui/widgets/controls/Controls.h"

#include <QTimer>

namespace tinct {

QLabel* makeJobLabel(JobRunner& jobs)
{
    QLabel* label = makeParagraph({}, TextStyle::Small);
    auto* timer = new QTimer(label);
    timer->setInterval(200);
    QObject::connect(timer, &QTimer::timeout, &jobs, [label, &jobs, meter = ProgressMeter()]() mutable {
        label->setText(meter.describe(jobs.progress()));
    });
    QObject::connect(&jobs, &JobRunner::busyChanged, label, [label, timer](bool isBusy) {
        label->clear();
        isBusy ? timer->start() : timer->stop();
    });
    return label;
}

} // namespace tinct
