pkg_check_modules(WebpMux REQUIRED IMPORTED_TARGET libwebpmux)
tinct_add_library(encoders PUBLIC tinct::imaging PkgConfig::Codecs PkgConfig::HeavyCodecs PRIVATE PkgConfig::WebpMux)
add_dependencies(tinct_encoders tinct-codecs) # To read what they write.
