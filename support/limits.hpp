#pragma once

#include <cstdint>

// Bounds on input, far above real use, so that a damaged or hostile file is refused before it exhausts the machine.
// docs/limits.md lists them.
namespace hetsched::limits {

// Of a tenant or a job. Ratios of two weights then stay far from overflow.
inline constexpr double least_weight = 1e-9;
inline constexpr double most_weight = 1e9;

inline constexpr std::uint64_t mebibyte = 1U << 20U;

// After unpacking: a file read in pieces, and one held in memory whole.
inline constexpr std::uint64_t file_bytes = 16384 * mebibyte;
inline constexpr std::uint64_t whole_file_bytes = 1024 * mebibyte;
// Unpacked over packed size, for gzipped files that unpack to more than `any_ratio_bytes`. Traces reach about 30.
inline constexpr std::uint64_t packing_ratio = 250;
inline constexpr std::uint64_t any_ratio_bytes = 64 * mebibyte;

// The distinct contents of a capture, before packing: by default, and at most.
inline constexpr std::uint64_t usual_capture_bytes = 4096 * mebibyte;
inline constexpr std::uint64_t capture_bytes = 14336 * mebibyte;

inline constexpr std::uint64_t line_bytes = 64 * mebibyte;
// Held at once: a line of JSON Lines, an event of a trace, or a whole WfCommons file.
inline constexpr std::uint64_t json_values = 1U << 24U;
// A DAX or DOT file.
inline constexpr std::uint64_t graph_bytes = 256 * mebibyte;

inline constexpr std::uint64_t csv_bytes = 128 * mebibyte;
inline constexpr std::uint64_t csv_header_bytes = 1U << 16U;  // with the titles above it
inline constexpr std::uint64_t csv_cells = 16'000'000;

inline constexpr std::uint64_t yaml_bytes = 32 * mebibyte;
inline constexpr std::uint64_t yaml_values = 4'000'000;
// The memory that the copies made for anchors and aliases may take.
inline constexpr std::uint64_t yaml_alias_bytes = 128 * mebibyte;
inline constexpr std::uint64_t nesting = 64;

// The edges that groups of nodes stand for in a DOT file, as in `{a b} -> {c d}`.
inline constexpr std::uint64_t group_edges = 2'000'000;

// Any number but 0 lies between this and its inverse, so that no sum, product or quotient of a run overflows.
inline constexpr double magnitude = 1e50;

// By which a change may multiply a time.
inline constexpr double time_scale = 1e6;

inline constexpr std::int64_t generated_tasks = 50'000'000;
inline constexpr std::int64_t streamed_tasks = 1'000'000'000;  // a run numbers its copies and kernels in 32 bits
inline constexpr std::int64_t generated_edges = 200'000'000;

inline constexpr std::int64_t devices = 4096;
inline constexpr std::int64_t nodes = 4096;
// In each direction, between the hosts and flat clusters of a SimGrid platform: enough for 600 with a route each way.
inline constexpr std::uint64_t simgrid_routes = 360'000;
// Slots, regions, and tasks launched or fetched ahead.
inline constexpr std::int64_t per_device = 1'000'000;
inline constexpr std::size_t power_states = 1024;  // of a device

inline constexpr std::int64_t sweep_runs = 2'000'000;

}  // namespace hetsched::limits
