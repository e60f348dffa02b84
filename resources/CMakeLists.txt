# The trained models. Programs map them from the data folder; see resourcePath().
file(GLOB models CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.bin)
foreach(model ${models})
    configure_file(${model} ${PROJECT_BINARY_DIR}/${TINCT_DATA_DIR}/${model} COPYONLY)
endforeach()
install(FILES ${models} DESTINATION ${TINCT_DATA_DIR})
