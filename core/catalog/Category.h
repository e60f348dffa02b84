#pragma once

#include "core/base/Ids.h"

#include <QString>

namespace tinct {

enum class CategoryId : std::int64_t {};

/// What the user says of a photo and a category.
enum class Decision { Member, Rejected, Undecided };

struct Category {
    CategoryId id{};
    QString name;
    int members = 0;
    int rejected = 0;
    int likely = 0; ///< Suggestions that await a decision and are more likely right than not.

    friend bool operator==(const Category&, const Category&) = default;
};

} // namespace tinct
