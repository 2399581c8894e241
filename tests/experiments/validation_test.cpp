#include "experiments/validate/validation.hpp"

#include "measure/typical_pass.hpp"
#include "tests/harness/catch.hpp"

namespace hetsched {

TEST_CASE("a cost has drifted when over a quarter of its checks are more than 15% off, either way") {
  const auto drifted = [](std::vector<Seconds> measured) {
    return SpotCheck{.calibrated = 100, .measured = std::move(measured)}.drifted();
  };
  CHECK_FALSE(drifted({114, 86, 114, 86}));
  CHECK_FALSE(drifted({100, 100, 100, 900}));
  CHECK(drifted({100, 100, 116}));
  CHECK(drifted({100, 100, 84}));
}

TEST_CASE("the interval leaves out a twentieth of the cases at each end, and needs nineteen") {
  Validation validation;
  // Each workload has two policies. Real over predicted is 1.00 to 1.38, and 1.01 to 1.39.
  for (int i = 0; i < 40; ++i) validation.cases.push_back({std::to_string(i / 2), "", 100, 100.0 + i});
  const Accuracy accuracy = accuracy_of(validation);
  // Rank 41 / 20 is a twentieth of the way from the second to the third. Four digits are kept.
  CHECK(accuracy.low == Approx(1.0105).margin(5.1e-4));
  CHECK(accuracy.high == Approx(1.3795).margin(5.1e-4));
  // The ratios of the pairs are off by 1/139 to 1/101, and nine in ten by less than about 1/105.
  CHECK(accuracy.lead == Approx(1 / 104.8).epsilon(1e-3));
  validation.cases.resize(29);
  CHECK(accuracy_of(validation).low == exactly(1.005));
  CHECK(accuracy_of(validation).high == exactly(1.275));
  validation.cases.resize(19);
  CHECK(accuracy_of(validation).high == exactly(1.18));
  validation.cases.resize(18);
  CHECK_THROWS_AS(accuracy_of(validation), InputError);
}

TEST_CASE("a calibration keeps the pass that is nearest to the medians of all its costs") {
  const auto pass = [](Seconds launch, Seconds pageable) {
    Device device{.link = Link{}, .launch = launch, .dispatch = {.kernel = 1}};
    for (LinkDirection* way : {&device.link->forward, &device.link->backward}) {
      way->pinned.points = {{2U << 20U, 1}};
      way->pageable.points = {{2U << 20U, pageable}};
    }
    return device;
  };
  // The medians are 10 and 100. The first has one of them exactly, but is 18% from the other.
  CHECK(typical_pass(std::vector{pass(10, 118), pass(8, 100), pass(10.2, 99), pass(13, 101), pass(9.5, 97)}) == 2);
}

TEST_CASE("a pick matters where the worst policy loses by more than 5% and the spreads") {
  CHECK_FALSE(judge_choice({{.predicted = 1, .measured = 100}, {.predicted = 2, .measured = 104}}).matters);
  CHECK(judge_choice({{.predicted = 1, .measured = 100}, {.predicted = 2, .measured = 106}}).matters);
  CHECK_FALSE(
      judge_choice({{.predicted = 1, .measured = 100}, {.predicted = 2, .measured = 106, .spread = 0.1}}).matters);
}

}  // namespace hetsched
