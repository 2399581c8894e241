#pragma once

#include <map>
#include <set>
#include <string>

#include "support/limits.hpp"
#include "traces/syntax/xml_file.hpp"

namespace hetsched {

inline constexpr std::uint64_t most_simgrid_hosts = limits::nodes;

// A SimGrid platform with only its hosts, links and routes, each on the line that it had. What is left out could make
// SimGrid open other files, or change its models.
struct NetworkXml {
  std::string text = R"(<?xml version="1.0"?><!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">)";
  std::map<std::string, std::size_t> left_out;
  std::set<std::string> flat_zones;  // whose hosts all hang on one switch
  bool has_bypasses = false;
};

NetworkXml network_only(const XmlFile& xml);

}  // namespace hetsched
