tinct_add_subfolders()
