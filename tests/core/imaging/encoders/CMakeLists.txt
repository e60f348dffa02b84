pkg_check_modules(WebpMux REQUIRED IMPORTED_TARGET libwebpmux)
tinct_add_library(encoders PUBLIC tinct::imaging PkgConfig::Codecs PRIVATE PkgConfig::WebpMux)
