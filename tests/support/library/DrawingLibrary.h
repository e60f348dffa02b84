#pragma once

#include "tests/support/Drawings.h"
#include "tests/support/library/TestLibrary.h"

namespace tinct::test {

/// An indexed library for categories: stars/0.png to 7.png, balloons/0.png to 5.png, and 20 other photos.
struct DrawingLibrary : TestLibrary {
    DrawingLibrary()
    {
        for (int seed = 0; seed < 8; ++seed) {
            addDrawing(photos / "stars", star, seed);
        }
        for (int seed = 0; seed < 6; ++seed) {
            addDrawing(photos / "balloons", balloon, seed);
        }
        addMany("other", 20);
        index(IndexDepth::ColorOnly);
    }

    Path addDrawing(const Path& folder, const ColoredFigure& figure, int seed) const
    {
        return temp.save(folder / (std::to_string(seed) + ".png"), drawing({figure}, seed));
    }

    /// The first `count` files of one of the folders of drawings.
    [[nodiscard]] std::vector<Path> first(const Path& folder, int count) const
    {
        std::vector<Path> files;
        for (int seed = 0; seed < count; ++seed) {
            files.push_back(photos / folder / (std::to_string(seed) + ".png"));
        }
        return files;
    }

    static inline const ColoredFigure star{Figure::Star, Qt::yellow};
    static inline const ColoredFigure balloon{Figure::Circle, Qt::red};
};

} // namespace tinct::test
