// Programs and kernels. Builds get the program's own options, since any other would miss the driver's cache.
#include <cstddef>
#include <cstring>
#include <map>
#include <string>
#include <vector>

#include "record/preload/host_data.hpp"
#include "record/preload/includes.hpp"

namespace hetsched::recorder {
namespace {

cl_program note_program(cl_program program, CodeForm form, std::string_view code) {
  if (program == nullptr) return program;
  append(ProgramMade{handle(program), form}, {}, form == CodeForm::source ? code : "");
  if (capturing() && form != CodeForm::source)
    keep_content(ContentRole::code, handle(program), {code.data(), code.size()});
  return program;
}

std::string source_of(cl_program program) { return query_text(driver().clGetProgramInfo, program, CL_PROGRAM_SOURCE); }

// Included files may be gone by the time that the program ends.
void keep_build(cl_program program, const char* options, const std::map<std::string, std::string>& headers = {}) {
  const Pause pause;
  const std::string given = options != nullptr ? options : "";
  append(OptionsGiven{handle(program)}, {}, given);
  const std::string source = with_includes(source_of(program), given, headers);
  if (!source.empty()) keep_content(ContentRole::code, handle(program), {source.data(), source.size()});
}

void note_build(Nanoseconds begin, cl_program program, bool has_kernels) {
  const Interval call{begin, now()};
  append_call(call, ProgramBuilt{handle(program)},
              has_kernels ? query_text(driver().clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES) : "");
}

Parameter declared_parameter(cl_kernel kernel, cl_uint index) {
  const auto ask = driver().clGetKernelArgInfo;
  const auto space = query<cl_kernel_arg_address_qualifier>(ask, kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
  if (space == 0) return Parameter::unknown;
  const auto access = query<cl_kernel_arg_access_qualifier>(ask, kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER);
  const auto type = query<cl_kernel_arg_type_qualifier>(ask, kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER);
  if (access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY) return Parameter::write_only;
  if (access == CL_KERNEL_ARG_ACCESS_READ_ONLY) return Parameter::read_only;
  if (space == CL_KERNEL_ARG_ADDRESS_PRIVATE || space == CL_KERNEL_ARG_ADDRESS_LOCAL) return Parameter::value;
  const bool constant = space == CL_KERNEL_ARG_ADDRESS_CONSTANT || (type & CL_KERNEL_ARG_TYPE_CONST) != 0;
  return constant ? Parameter::read_only : Parameter::unrestricted;
}

cl_kernel note_kernel(cl_kernel kernel, cl_kernel cloned_from = nullptr) {
  if (kernel == nullptr) return kernel;
  if (capturing()) note_new_kernel(kernel, cloned_from);
  std::vector<Handle> parameters(query<cl_uint>(driver().clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS));
  for (cl_uint i = 0; i < parameters.size(); ++i) parameters[i] = static_cast<Handle>(declared_parameter(kernel, i));
  const Handle program = handle(query<cl_program>(driver().clGetKernelInfo, kernel, CL_KERNEL_PROGRAM));
  append(KernelMade{handle(kernel), handle(cloned_from), program}, {parameters.data(), parameters.size()},
         query_text(driver().clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME));
  return kernel;
}

using BuildCallback = void (*)(cl_program, void*);

}  // namespace

extern "C" {

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** strings,
                                     const std::size_t* lengths, cl_int* error) {
  cl_program program = driver().clCreateProgramWithSource(context, count, strings, lengths, error);
  if (program == nullptr) return program;
  return note_program(program, CodeForm::source, source_of(program));
}

cl_program clCreateProgramWithIL(cl_context context, const void* code, std::size_t size, cl_int* error) {
  return note_program(driver().clCreateProgramWithIL(context, code, size, error), CodeForm::il,
                      {static_cast<const char*>(code), size});
}

cl_int clSetProgramSpecializationConstant(cl_program program, cl_uint id, std::size_t size, const void* value) {
  const cl_int status = driver().clSetProgramSpecializationConstant(program, id, size, value);
  if (status == CL_SUCCESS && capturing())
    append(ConstantSet{handle(program), id}, {}, {static_cast<const char*>(value), size});
  return status;
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id* devices,
                                     const std::size_t* sizes, const unsigned char** binaries, cl_int* statuses,
                                     cl_int* error) {
  cl_program program = driver().clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, error);
  if (program == nullptr) return program;
  return note_program(program, CodeForm::binary, {reinterpret_cast<const char*>(binaries[0]), sizes[0]});
}

cl_program clCreateProgramWithBuiltInKernels(cl_context context, cl_uint count, const cl_device_id* devices,
                                             const char* names, cl_int* error) {
  return note_program(driver().clCreateProgramWithBuiltInKernels(context, count, devices, names, error),
                      CodeForm::unknown, {});
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                      BuildCallback callback, void* data) {
  if (capturing()) keep_build(program, options);
  const Nanoseconds begin = now();
  const cl_int status = driver().clBuildProgram(program, count, devices, options, callback, data);
  // A callback may have released the program, and a build that has one may not be over.
  note_build(begin, program, status == CL_SUCCESS && callback == nullptr);
  return status;
}

cl_int clCompileProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                        cl_uint header_count, const cl_program* headers, const char** header_names,
                        BuildCallback callback, void* data) {
  if (capturing()) {
    std::map<std::string, std::string> named;
    for (cl_uint i = 0; i < header_count && headers != nullptr && header_names != nullptr; ++i) {
      named.emplace(header_names[i], source_of(headers[i]));
    }
    keep_build(program, options, named);
  }
  const Nanoseconds begin = now();
  const cl_int status =
      driver().clCompileProgram(program, count, devices, options, header_count, headers, header_names, callback, data);
  note_build(begin, program, false);
  return status;
}

cl_program clLinkProgram(cl_context context, cl_uint count, const cl_device_id* devices, const char* options,
                         cl_uint input_count, const cl_program* inputs, BuildCallback callback, void* data,
                         cl_int* error) {
  const Nanoseconds begin = now();
  cl_program program =
      driver().clLinkProgram(context, count, devices, options, input_count, inputs, callback, data, error);
  if (program != nullptr) append(ProgramMade{handle(program), CodeForm::linked}, {inputs, input_count});
  if (program != nullptr && capturing()) append(OptionsGiven{handle(program)}, {}, options != nullptr ? options : "");
  note_build(begin, program, program != nullptr && callback == nullptr);
  return program;
}

// Libraries keep binaries to load into later contexts. A capture can then keep the source in their place.
cl_int clGetProgramInfo(cl_program program, cl_program_info key, std::size_t size, void* value, std::size_t* size_out) {
  constexpr Nanoseconds longest_lookup = 1'000'000;
  const Nanoseconds begin = now();
  const cl_int status = driver().clGetProgramInfo(program, key, size, value, size_out);
  if ((key == CL_PROGRAM_BINARIES || key == CL_PROGRAM_BINARY_SIZES) && now() - begin > longest_lookup)
    append_call(begin, BinariesMade{handle(program)});
  if (status != CL_SUCCESS || key != CL_PROGRAM_BINARIES || value == nullptr || !capturing()) return status;
  std::vector<std::size_t> sizes(query<cl_uint>(driver().clGetProgramInfo, program, CL_PROGRAM_NUM_DEVICES));
  driver().clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizes.size() * sizeof sizes[0], sizes.data(), nullptr);
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const char* binary = static_cast<char**>(value)[i];
    if (binary != nullptr) keep_content(ContentRole::binary, handle(program), {binary, sizes[i]});
  }
  return status;
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* error) {
  return note_kernel(driver().clCreateKernel(program, name, error));
}

cl_kernel clCloneKernel(cl_kernel source, cl_int* error) {
  return note_kernel(driver().clCloneKernel(source, error), source);
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count_out) {
  cl_uint own_count = 0;
  cl_uint* count = count_out != nullptr ? count_out : &own_count;
  const cl_int status = driver().clCreateKernelsInProgram(program, room, kernels, count);
  for (cl_uint i = 0; status == CL_SUCCESS && kernels != nullptr && i < *count; ++i) note_kernel(kernels[i]);
  return status;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
  const cl_int status = driver().clSetKernelArg(kernel, index, size, value);
  if (status == CL_SUCCESS && size == sizeof(Handle)) {
    ArgumentSet argument{.kernel = handle(kernel), .index = index};
    if (value != nullptr) std::memcpy(&argument.value, value, size);
    append(argument);
  }
  if (status == CL_SUCCESS && capturing()) {
    append(ValueSet{handle(kernel), index, size}, {}, {static_cast<const char*>(value), value != nullptr ? size : 0});
  }
  return status;
}

cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void* address) {
  const cl_int status = driver().clSetKernelArgSVMPointer(kernel, index, address);
  if (status == CL_SUCCESS) append(ArgumentSet{handle(kernel), handle(address), index, true});
  if (status == CL_SUCCESS && capturing()) note_svm_argument(kernel, index, address);
  return status;
}

cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info key, std::size_t size, const void* value) {
  const cl_int status = driver().clSetKernelExecInfo(kernel, key, size, value);
  if (status == CL_SUCCESS && key == CL_KERNEL_EXEC_INFO_SVM_PTRS) {
    append(AddressesSet{handle(kernel)}, {value, size / sizeof(Handle)});
  }
  return status;
}

}  // extern "C"
}  // namespace hetsched::recorder
