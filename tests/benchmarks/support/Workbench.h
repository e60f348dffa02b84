#pragma once

#include "core/library/Library.h"
#include "tests/benchmarks/support/Cost.h"

namespace tinct::test {

using Words = std::vector<std::string>;

/// The made-up library of one size, as many files, and real photos to use on them. Both are made at first need, and are
/// kept in the work folder for the next run.
class Workbench {
public:
    Workbench(Path data, Path work, std::size_t size);

    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] Path data(const Path& name) const { return m_data / name; }
    [[nodiscard]] Path scratch(const Path& name) const { return m_work / name; }

    /// A camera's JPEG. It is another in each round, so that no search finds its lists warm from the last.
    [[nodiscard]] Path picture() const { return m_cameraFiles[round % m_cameraFiles.size()]; }

    [[nodiscard]] Path library() const;

    /// As a window has it.
    [[nodiscard]] Library& open();

    /// A folder of tiny files that are all alike, for what does not depend on their content.
    [[nodiscard]] Path files() const;

    /// Runs tinct-cli on library(), or on another.
    Cost cli(const Words& words) const { return cliIn(library(), words); }
    static Cost cliIn(const Path& library, Words words);

    int round = 0;

private:
    Path m_data;
    Path m_work;
    std::size_t m_size;
    std::vector<Path> m_cameraFiles;
    std::unique_ptr<Library> m_open;
};

} // namespace tinct::test
