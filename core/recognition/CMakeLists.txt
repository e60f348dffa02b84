find_library(SVM_LIBRARY svm REQUIRED)
tinct_add_library(recognition PUBLIC tinct::color tinct::numeric PRIVATE PkgConfig::Highway ${SVM_LIBRARY})
