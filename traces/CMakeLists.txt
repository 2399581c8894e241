find_package(Boost CONFIG REQUIRED)
find_package(pugixml REQUIRED)
find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)
hetsched_library(traces
  SUBFOLDERS formats generators own_format platforms profilers syntax
  PUBLIC hetsched_models
  PRIVATE $<BUILD_INTERFACE:Boost::headers> pugixml::pugixml simdjson::simdjson ZLIB::ZLIB nlohmann_json::nlohmann_json)
