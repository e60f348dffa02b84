#pragma once

#include "core/base/Bytes.h"
#include "core/numeric/Matrix.h"

namespace tinct {

inline void putMatrix(ByteWriter& writer, const Matrix& matrix)
{
    writer.putArray(std::span(matrix.data(), matrix.size()));
}

/// Throws the reader's error unless the matrix has this shape and sane values.
[[nodiscard]] inline Matrix getMatrix(ByteReader& reader, Eigen::Index rows, Eigen::Index columns)
{
    const std::vector<float> values = reader.getArray<float>();
    reader.require(std::ssize(values) == rows * columns);
    const auto matrix = Matrix::Map(values.data(), rows, columns);
    reader.require((matrix.array().abs() < 1e9F).all());
    return matrix;
}

} // namespace tinct
