#pragma once

#include <QIcon>
#include <QPalette>

namespace tinct {

enum class Glyph {
    None,
    Add,
    AddFolder,
    Back,
    Bookmark,
    Brush,
    Check,
    Close,
    Compare,
    Copies,
    Down,
    Drop,
    Eraser,
    Export,
    Filter,
    Fit,
    Folder,
    Forward,
    Grid,
    Info,
    LeftPanel,
    Less,
    Menu,
    More,
    Offline,
    Open,
    Pause,
    Photo,
    Pipette,
    Play,
    Refresh,
    RightPanel,
    Search,
    Settings,
    Tag,
    Trash,
    Undo,
    Up,
    Warning,
};

/// A line drawing in one of the theme's colors, drawn afresh for each size and scale. Null for Glyph::None.
[[nodiscard]] QIcon icon(Glyph glyph, QPalette::ColorRole color = QPalette::WindowText);

} // namespace tinct
