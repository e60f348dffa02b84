tinct_add_library(evaluation PUBLIC tinct::library tinct::features PRIVATE OpenCV::imgproc)
