find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
find_package(SQLite3 REQUIRED)
# Since 0.8 the target has a namespace, and YAML_CPP_LIBRARIES names only the file.
if(TARGET yaml-cpp::yaml-cpp)
  set(YAML_CPP_LIBRARIES yaml-cpp::yaml-cpp)
endif()
hetsched_library(support
  PUBLIC fmt::fmt
  PRIVATE ${YAML_CPP_LIBRARIES} ZLIB::ZLIB SQLite::SQLite3 nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
# A wheel's prefix is a temporary folder, where anyone could later put a program.
if(NOT SKBUILD)
  set_source_files_properties(companion.cpp PROPERTIES
    COMPILE_DEFINITIONS HETSCHED_COMPANION_DIR="${CMAKE_INSTALL_PREFIX}/lib/hetsched")
endif()
set_source_files_properties(companion.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
