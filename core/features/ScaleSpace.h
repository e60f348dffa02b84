#pragma once

#include <QImage>

#include <cstdint>
#include <memory>
#include <vector>

namespace tinct {

/// A picture's brightness as Format_Grayscale16. What is transparent becomes mid-gray, so its outline stays a shape.
[[nodiscard]] QImage grayPlane(const QImage& pixels);

/// One plane under more and more Gaussian blur, halved in size each time that the blur doubles (Lowe 2004, section 3).
/// All levels share one buffer of 16-bit samples, so that one gather can read from a different level in each lane.
class ScaleSpace {
public:
    static constexpr int stepsPerOctave = 3;
    static constexpr int levelsPerOctave = stepsPerOctave + 2; ///< An extremum needs a level on each side.
    static constexpr int rowPadding = 32; ///< Samples after a row's end that kernels may read and write.

    struct Level {
        int offset = 0; ///< Of its first sample in samples().
        int width = 0;
        int height = 0;
        int stride = 0;
        float spacing = 1; ///< Pixels of the plane between two samples.
        float blur = 0;    ///< Sigma, in pixels of the plane.
    };

    /// `plane` is any Format_Grayscale16 image: brightness, or one channel of a color space.
    explicit ScaleSpace(const QImage& plane);

    [[nodiscard]] QSize size() const { return {m_levels[0].width, m_levels[0].height}; }
    [[nodiscard]] int octaveCount() const { return static_cast<int>(m_levels.size()) / levelsPerOctave; }
    [[nodiscard]] const Level& level(int octave, int step) const
    {
        return m_levels[1 + octave * levelsPerOctave + step];
    }

    /// The level whose blur is nearest to `blur`. The plane itself is the sharpest.
    [[nodiscard]] const Level& levelNear(float blur) const;

    [[nodiscard]] const std::uint16_t* samples() const { return m_samples.get(); }
    [[nodiscard]] const std::uint16_t* row(const Level& level, int y) const
    {
        return samples() + level.offset + static_cast<std::ptrdiff_t>(y) * level.stride;
    }

private:
    std::uint16_t* startRow(const Level& level, int y);
    void blur(const Level& from, const Level& to);
    void halve(const Level& from, const Level& to);

    std::vector<Level> m_levels; ///< The plane, then octave by octave.
    std::unique_ptr<std::uint16_t[]> m_samples;
};

} // namespace tinct
