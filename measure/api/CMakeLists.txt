find_package(Vulkan QUIET)
if(NOT (Vulkan_FOUND AND Vulkan_GLSLANG_VALIDATOR_EXECUTABLE))
  message(STATUS "No Vulkan or glslangValidator: calibrate will measure OpenCL's API costs only")
  return()
endif()

# FOLDER/main.cpp, with each FOLDER/SHADER.comp as the array SHADER_shader of SHADER_shader.h.
function(hetsched_vulkan_program name folder)
  add_executable(${name} ${folder}/main.cpp)
  foreach(shader ${ARGN})
    add_custom_command(OUTPUT ${shader}_shader.h DEPENDS ${folder}/${shader}.comp
                       COMMAND ${Vulkan_GLSLANG_VALIDATOR_EXECUTABLE} -V --quiet --vn ${shader}_shader -o ${shader}_shader.h
                               ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/${shader}.comp)
    target_sources(${name} PRIVATE ${shader}_shader.h)
  endforeach()
  hetsched_configure(${name})
  target_include_directories(${name} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE hetsched_support Vulkan::Vulkan)
endfunction()

hetsched_vulkan_program(hetsched-vulkan-probe vulkan probe)
add_dependencies(hetsched_measure hetsched-vulkan-probe)

# For the study of VComputeLib; it is not installed.
hetsched_vulkan_program(hetsched-launch-chains chains heat paths)
target_compile_definitions(hetsched-launch-chains PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(hetsched-launch-chains PRIVATE OpenCL::OpenCL)
