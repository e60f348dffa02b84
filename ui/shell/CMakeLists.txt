tinct_add_library(shell
    PUBLIC tinct::browse tinct::categories tinct::duplicates_view tinct::inspect tinct::match tinct::palette_view
        tinct::search_view tinct::skipped tinct::viewer
    PRIVATE Qt6::DBus Qt6::Network Qt6::Svg)
qt_add_resources(tinct_shell icon PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${PROJECT_SOURCE_DIR}/resources/icons/tinct.svg)
