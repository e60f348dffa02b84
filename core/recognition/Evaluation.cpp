#include "core/recognition/Evaluation.h"

#include <numeric>

namespace tinct {

double Evaluation::accuracy() const
{
    double sum = 0;
    for (std::size_t row = 0; row < confusion.size(); ++row) {
        sum += confusion[row][row] / std::max(std::reduce(confusion[row].begin(), confusion[row].end(), 0.0), 1.0);
    }
    return confusion.empty() ? 0 : sum / static_cast<double>(confusion.size());
}

void Evaluation::write(ByteWriter& writer) const
{
    writer.put(method);
    writer.putArray(settings.toUtf8());
    writer.put<std::uint64_t>(confusion.size());
    for (const std::vector<int>& row : confusion) {
        writer.putArray(row);
    }
}

Evaluation Evaluation::read(ByteReader& reader)
{
    Evaluation evaluation{reader.get<Method>()};
    reader.require(evaluation.method <= allMethods.back());
    evaluation.settings = QString::fromUtf8(reader.getArray<char>());
    const auto rows = reader.get<std::uint64_t>();
    while (evaluation.confusion.size() < rows) {
        reader.require(evaluation.confusion.emplace_back(reader.getArray<int>()).size() == rows);
    }
    return evaluation;
}

} // namespace tinct
