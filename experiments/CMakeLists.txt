find_package(Boost CONFIG REQUIRED)
find_package(pugixml REQUIRED)
hetsched_library(experiments
  SUBFOLDERS definition analysis report advice sweep validate learning
  PUBLIC hetsched_support hetsched_policies hetsched_traces hetsched_changes
  PRIVATE hetsched_measure Boost::headers pugixml::pugixml nlohmann_json::nlohmann_json Threads::Threads)
set_source_files_properties(sweep/digest.cpp report/page.cpp PROPERTIES COMPILE_DEFINITIONS HETSCHED_VERSION="${PROJECT_VERSION}")
# Stored results are tied to the build id of whatever links this library.
target_link_options(hetsched_experiments INTERFACE LINKER:--build-id)

find_file(HETSCHED_D3 d3.min.js PATHS /usr/share/nodejs/d3/dist NO_DEFAULT_PATH REQUIRED
          DOC "D3 version 5, from the package node-d3, which reports carry inside them")
file(GLOB page_files CONFIGURE_DEPENDS report/page/*)
hetsched_embed(hetsched_experiments report_page_files ${page_files} ${HETSCHED_D3})
