find_package(Boost CONFIG REQUIRED)
hetsched_library(changes SUBFOLDERS draft PUBLIC hetsched_models PRIVATE $<BUILD_INTERFACE:Boost::headers>)
