#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "models/workload_builder.hpp"

namespace hetsched {

// What the templates of one tenant have in common.
struct TenantState {
  struct SharedBuffer {
    BufferId id;
    Bytes size = 0;
  };
  std::string name;
  std::vector<std::string> shared_patterns;  // for the names of buffers that no task writes
  std::set<std::string> matched_patterns;
  std::map<std::string, SharedBuffer> shared_buffers;
  std::set<LabelId> recorded_devices;
  std::size_t jobs = 0;
};

// A whole workload, to be added to another as one job, any number of times.
class JobTemplate {
 public:
  // Throws InputError if it would share a buffer of another size.
  JobTemplate(Workload source, TenantState& tenant, WorkloadBuilder& builder);

  const Workload& source() const { return source_; }
  // `scale` is a factor on its kernels' times.
  JobId add_job(Seconds arrival, double scale);

 private:
  BufferId add_buffer(const std::string& name, BufferId own) const;
  void share_buffers();
  IdVector<WorkId, WorkId> scaled_works(double scale) const;
  LabelId label(LabelId own) const { return own ? builder_->label(source_.labels()[own]) : LabelId(); }
  // Two recordings may call different devices by one name.
  LabelId recorded_device(LabelId own) const {
    return own ? builder_->label(tenant_ + "." + source_.labels()[own]) : LabelId();
  }
  // Of a pin or a group, in which a recording's ranks are its recorded devices.
  LabelId devices(LabelId own) const;

  Workload source_;
  std::string tenant_;
  WorkloadBuilder* builder_;
  IdVector<WorkId, WorkId> works_;
  TenantState* state_;
  SparseColumn<BufferId, BufferId> shared_;
};

}  // namespace hetsched
