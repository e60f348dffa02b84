tinct_add_program(tinct bin tinct::shell)
add_dependencies(tinct tinct-worker)
