#include "core/recognition/Method.h"

#include <QObject>

#include <algorithm>

namespace tinct {

QString toText(Method method)
{
    constexpr std::array names{"best",    "shape",     "color",       "early",          "late",
                               "product", "attention", "portmanteau", "kernel-product", "mkl"};
    static_assert(names.size() == allMethods.size());
    return names[static_cast<std::size_t>(method)];
}

std::optional<Method> methodFrom(QStringView text)
{
    const auto* found = std::ranges::find_if(allMethods, [&](Method method) { return toText(method) == text; });
    return found == allMethods.end() ? std::nullopt : std::optional(*found);
}

QString titleOf(Method method)
{
    const std::array<QString, allMethods.size()> titles{QObject::tr("Best"),
                                                        QObject::tr("Shape only"),
                                                        QObject::tr("Color only"),
                                                        QObject::tr("Early fusion"),
                                                        QObject::tr("Late fusion"),
                                                        QObject::tr("Product vocabulary"),
                                                        QObject::tr("Color attention"),
                                                        QObject::tr("Portmanteau"),
                                                        QObject::tr("Product of kernels"),
                                                        QObject::tr("Learned kernel weights")};
    return titles[static_cast<std::size_t>(method)];
}

} // namespace tinct
