pkg_check_modules(Exiv2 REQUIRED IMPORTED_TARGET GLOBAL exiv2>=0.27.4)
tinct_add_module(tinct-metadata tinct::imaging PkgConfig::Exiv2)
