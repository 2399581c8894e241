#version 450
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) buffer Data { uint cells[]; };
layout(push_constant) uniform Arguments { int step; };

void main() {
  uint n = 16 * gl_NumWorkGroups.x, x = gl_GlobalInvocationID.x, y = gl_GlobalInvocationID.y, own = y * n + x;
  if (step < 0) {
    cells[own] = cells[n * n + own] = own * 2654435761u >> 8;
    return;
  }
  uint via = uint(step) % n, detour = cells[y * n + via] + cells[via * n + x];
  if (detour < cells[own]) cells[own] = detour;
}
