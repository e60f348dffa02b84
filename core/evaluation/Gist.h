#pragma once

#include <QImage>

#include <vector>

namespace tinct::evaluation {

constexpr int gistSize = 960;

/// Color GIST (Oliva and Torralba 2001): for each of R, G and B, the mean response to 20 Gabor filters at three scales
/// in each cell of a 4 x 4 grid, after contrast is evened out. Compared by Euclidean distance.
[[nodiscard]] std::vector<float> colorGist(const QImage& pixels);

} // namespace tinct::evaluation
