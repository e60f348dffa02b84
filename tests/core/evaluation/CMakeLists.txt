tinct_add_tests(tinct::evaluation tinct::test_library OpenCV::imgproc)
