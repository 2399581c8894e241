#include "traces/platforms/simgrid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "support/files.hpp"
#include "support/limits.hpp"
#include "support/simgrid_process.hpp"
#include "support/text.hpp"
#include "traces/platforms/simgrid_routes.hpp"
#include "traces/platforms/simgrid_xml.hpp"
#include "traces/syntax/xml_file.hpp"

namespace hetsched {
namespace {

// Up to this many, each pair has a route of its own, and so a row in a result's links.
constexpr std::size_t few_simgrid_hosts = 64;

void refuse_other_xml(const XmlFile& xml) {
  if (std::string_view(xml.root().name()) != "platform") {
    xml.fail(xml.root(), fmt::format("a SimGrid platform starts with <platform>, not <{}>", xml.root().name()));
  }
  const auto has_host = [&](const char* name) {
    return !xml.root().child("AS").find_child_by_attribute("host", "id", name).empty();
  };
  if (has_host("MAIN") && has_host("RAM")) {
    const std::filesystem::path path = std::filesystem::absolute(xml.name());
    const std::string name = path.filename();
    throw InputError(xml.name(), 0,
                     fmt::format("StarPU wrote this file, and its hosts are parts of one machine; give the platform as "
                                 "starpu:dir={},host={}",
                                 path.parent_path().parent_path().string(), name.substr(0, name.find(".platform"))));
  }
}

// SimGrid names the copy that it read, as in "Parse error at /dev/fd/3:12: ...".
[[noreturn]] void fail_as_simgrid_did(const std::string& file, const std::string& message) {
  if (message.find("Bad gateways") != std::string::npos) {
    throw InputError(file, 0,
                     "every two zones with hosts need a <zoneRoute>, or Floyd routing around them: " + message);
  }
  const std::size_t copy = message.find("/dev/fd/");
  const std::size_t colon = message.find(':', copy);
  if (colon == std::string::npos) throw InputError(file, 0, "SimGrid cannot load it: " + message);
  char* rest = nullptr;
  const std::size_t line = std::strtoul(message.c_str() + colon + 1, &rest, 10);
  throw InputError(file, line, fmt::format("SimGrid cannot load it: {}", trim(rest + (*rest == ':' ? 1 : 0))));
}

// From "Idle:AllCores" or "Idle:Least:AllCores" for each pstate, with commas between.
Power power_in_state(std::string_view wattage, std::uint64_t state) {
  for (; state > 0 && !wattage.empty(); --state)
    wattage.remove_prefix(std::min(wattage.find(','), wattage.size() - 1) + 1);
  wattage = wattage.substr(0, wattage.find(','));
  const auto colons = std::ranges::count(wattage, ':');
  if (colons != 1 && colons != 2) throw InputError(quote(wattage) + " is not Idle:AllCores or Idle:Epsilon:AllCores");
  return {parse_watts(wattage.substr(0, wattage.find(':'))), parse_watts(wattage.substr(wattage.rfind(':') + 1))};
}

void receive_hosts(Channel& channel, const std::vector<std::string>& names, Platform& platform, Warnings& warnings) {
  const std::string& file = platform.origin;
  const auto hosts = channel.get<std::vector<SimgridHost>>();
  const auto wattages = channel.get<std::vector<std::string>>();
  std::map<std::string, std::size_t> simplified;
  for (std::size_t i = 0; i < hosts.size(); ++i) {
    const SimgridHost& host = hosts[i];
    if (!(host.speed > 0) || host.cores > limits::per_device) {
      throw InputError(file, 0,
                       fmt::format("host {} needs a speed, and at most {} cores", quote(names[i]), limits::per_device));
    }
    Device device{
        .name = names[i], .type = names[i], .slots = static_cast<std::uint32_t>(host.cores), .speed = host.speed};
    if (host.states > 1) ++simplified["hosts that stay in the pstate that they start in"];
    try {
      if (!wattages[i].empty()) device.power = power_in_state(wattages[i], host.state);
    } catch (const InputError& error) {
      ++simplified[fmt::format("hosts whose wattage is left out, as {}", error.what())];
    }
    if (host.cores > 1 && device.power.busy != device.power.idle) {
      ++simplified["hosts that draw the wattage of all their cores while any one works"];
    }
    platform.devices.add(std::move(device));
  }
  for (const auto& [what, count] : simplified) warnings.push_back(fmt::format("{}: {}: {}", file, what, count));
}

Platform receive_platform(Channel& channel, const NetworkXml& network, SimgridForm form, const std::string& file,
                          Warnings& warnings) {
  Platform platform{.origin = file, .from_simgrid = true};
  const auto names = channel.get<std::vector<std::string>>();
  if (names.empty()) throw InputError(file, 0, "it has no host");
  receive_hosts(channel, names, platform, warnings);
  auto zones = channel.get<std::vector<std::string>>();
  const bool joins_clusters = form == SimgridForm::nodes && names.size() > few_simgrid_hosts && !network.has_bypasses;
  for (std::string& zone : zones) {
    if (!joins_clusters || !network.flat_zones.contains(zone)) zone.clear();
  }
  const HostRoutes routes = ask_for_routes(channel, names, zones, file, warnings);
  (form == SimgridForm::nodes ? connect_as_nodes : connect_as_devices)(platform, routes);
  return platform;
}

}  // namespace

Platform import_simgrid(const std::filesystem::path& path, Warnings& warnings, SimgridForm form) {
  const XmlFile xml(read_file(path), path.string());
  refuse_other_xml(xml);
  const NetworkXml network = network_only(xml);
  for (const auto& [what, count] : network.left_out) {
    warnings.push_back(fmt::format("{}: {} is not used ({} left out)", xml.name(), what, count));
  }

  SimgridProcess simgrid(SimgridJob::find_routes);
  try {
    simgrid.channel().put(network.text);
    simgrid.channel().put(most_simgrid_hosts);
    simgrid.channel().flush();
    return receive_platform(simgrid.channel(), network, form, xml.name(), warnings);
  } catch (const ChannelClosed&) {
    fail_as_simgrid_did(xml.name(), simgrid.last_words());
  }
}

}  // namespace hetsched
