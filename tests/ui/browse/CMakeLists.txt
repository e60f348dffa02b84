tinct_add_tests(tinct::window_driver)
