tinct_add_library(test_support PUBLIC tinct::base Qt6::Gui Qt6::Test PRIVATE PkgConfig::Highway)
tinct_add_subfolders()
