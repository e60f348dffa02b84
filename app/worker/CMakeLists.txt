tinct_add_program(tinct-worker ${TINCT_HELPER_DIR} tinct::library)
add_dependencies(tinct-worker tinct-codecs)
