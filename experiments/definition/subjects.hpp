#pragma once

#include <string>
#include <vector>

#include "experiments/definition/experiment.hpp"

// Reads an experiment's workloads, platforms and policies.
namespace hetsched {

// Fills in those three and `patterns`, and returns the workloads and platforms that go together. With `known`, no
// folder is read, and a text that it lacks is no pattern.
std::vector<Grid::Pair> read_subjects(const YamlNode& root, Experiment& experiment, const PatternMatches* known);

}  // namespace hetsched
