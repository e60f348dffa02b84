#include "core/base/NaturalOrder.h"

#include <algorithm>

namespace tinct {

QString withPaddedNumbers(const QString& name)
{
    constexpr qsizetype width = 8;
    const auto isDigit = [](QChar character) { return character >= u'0' && character <= u'9'; };
    QString padded;
    for (const auto* next = name.begin(); next != name.end();) {
        const auto* number = std::find_if(next, name.end(), isDigit);
        padded += QStringView(next, number);
        next = std::find_if_not(number, name.end(), isDigit);
        if (next != number) {
            padded += QStringView(number, next).toString().rightJustified(width, u'0');
        }
    }
    return padded;
}

} // namespace tinct
