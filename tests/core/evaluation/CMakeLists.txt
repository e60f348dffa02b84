tinct_add_tests(tinct::library tinct::test_library OpenCV::imgproc)
