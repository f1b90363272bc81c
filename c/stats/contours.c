// The contours of heights on a grid, by marching squares: Lorensen and Cline (1987), in the plane.
//
// 1. In each cell, join the edges on which the height crosses the level, with the higher ground on
//    the left. The mean of its corners decides a saddle.
// 2. Follow those joins from edge to edge: first the lines that begin at the border, then the
// rings.
//
// A rim of lowest ground lies round the grid, with no width. Contours that use its cells all close.
#include <math.h>
#include <string.h>

#include "base/report.h"

enum { CORNERS = 4 };

typedef struct {
  const double *x, *y, *heights;
  size_t across, up; // nodes each way, without the rim
  double level;
  // Edge 2n leaves node n to the right, and edge 2n + 1 upwards. Edge 0, on the rim, is never
  // crossed.
  uint32_t *next; // where the contour that crosses this edge goes on, or 0
  bool *has_previous;
  double *line_x, *line_y;
  size_t count, x_capacity, y_capacity;
} tracer;

typedef struct {
  double x, y, height;
} node;

static size_t width_with_rim(const tracer *self) {
  return self->across + 2;
}

static node node_at(const tracer *self, size_t index) {
  size_t column = index % width_with_rim(self), row = index / width_with_rim(self);
  size_t i = lw_min(lw_max(column, 1), self->across) - 1, j = lw_min(lw_max(row, 1), self->up) - 1;
  bool on_rim = column != i + 1 || row != j + 1;
  return (node){self->x[i], self->y[j], on_rim ? NAN : self->heights[j * self->across + i]};
}

// `first` is the cell's lower left node. A missing height counts as low.
static void join_cell(tracer *self, const double *heights, size_t first, bool closed) {
  size_t width = width_with_rim(self);
  // Anticlockwise; edge k runs from corner k to the next.
  const double corners[CORNERS] = {heights[first], heights[first + 1], heights[first + width + 1],
                                   heights[first + width]};
  bool high[CORNERS];
  size_t high_count = 0;
  for (size_t k = 0; k < CORNERS; k++) {
    high[k] = corners[k] >= self->level;
    high_count += high[k];
  }
  if (high_count == 0 || high_count == CORNERS) return;
  double mean = (corners[0] + corners[1] + corners[2] + corners[3]) / CORNERS;
  if (!closed && isnan(mean)) return;

  const size_t edges[CORNERS] = {2 * first, 2 * (first + 1) + 1, 2 * (first + width),
                                 2 * first + 1};
  size_t turn = mean >= self->level ? 1 : CORNERS - 1;
  for (size_t k = 0; k < CORNERS; k++) {
    if (!high[k] || high[(k + 1) % CORNERS]) continue;
    size_t rising = k;
    while (high[rising] || !high[(rising + 1) % CORNERS]) rising = (rising + turn) % CORNERS;
    self->next[edges[k]] = (uint32_t)edges[rising];
    self->has_previous[edges[rising]] = true;
  }
}

static bool add_point(lw_job *job, tracer *self, double x, double y) {
  self->line_x = lw_grow(job, self->line_x, &self->x_capacity, self->count + 1, sizeof(double));
  self->line_y = lw_grow(job, self->line_y, &self->y_capacity, self->count + 1, sizeof(double));
  if (lw_failed(job)) return false;
  self->line_x[self->count] = x;
  self->line_y[self->count++] = y;
  return true;
}

static bool add_crossing(lw_job *job, tracer *self, size_t edge) {
  node from = node_at(self, edge / 2);
  node to = node_at(self, edge / 2 + (edge % 2 ? width_with_rim(self) : 1));
  double share = (self->level - from.height) / (to.height - from.height);
  // Beside a height that is missing or infinite, the contour passes through the other node.
  if (isnan(share)) share = isfinite(from.height) ? 0 : 1;
  return add_point(job, self, from.x + share * (to.x - from.x), from.y + share * (to.y - from.y));
}

static bool follow(lw_job *job, tracer *self, size_t edge) {
  if (self->count > 0 && !add_point(job, self, NAN, NAN)) return false;
  while (edge) {
    if (!add_crossing(job, self, edge)) return false;
    size_t next = self->next[edge];
    self->next[edge] = 0;
    edge = next;
  }
  return true;
}

static bool report_level(lw_job *job, tracer *self, const double *heights, bool closed) {
  size_t width = width_with_rim(self), edge_count = 2 * width * (self->up + 2);
  memset(self->has_previous, 0, edge_count * sizeof(bool));
  self->line_x = self->line_y = NULL;
  self->count = self->x_capacity = self->y_capacity = 0;
  for (size_t row = 0; row <= self->up; row++) {
    for (size_t column = 0; column <= self->across; column++)
      join_cell(self, heights, row * width + column, closed);
  }
  for (size_t edge = 0; edge < edge_count; edge++) {
    if (self->next[edge] && !self->has_previous[edge] && !follow(job, self, edge)) return false;
  }
  for (size_t edge = 0; edge < edge_count; edge++) {
    if (self->next[edge] && !follow(job, self, edge)) return false;
  }
  lw_report_object(job, NULL);
  lw_report_doubles(job, "x", self->line_x, self->count);
  lw_report_doubles(job, "y", self->line_y, self->count);
  lw_report_end(job);
  return !lw_failed(job);
}

bool lw_grid_contours(lw_job *job, const double *x, size_t across, const double *y, size_t up,
                      const double *heights, const double *levels, size_t level_count,
                      bool closed) {
  size_t node_count = (across + 2) * (up + 2);
  tracer self = {.x = x,
                 .y = y,
                 .heights = heights,
                 .across = across,
                 .up = up,
                 .next = LW_NEW(job, uint32_t, 2 * node_count),
                 .has_previous = LW_NEW(job, bool, 2 * node_count)};
  double *with_rim = LW_NEW(job, double, node_count);
  if (lw_failed(job)) return false;
  for (size_t index = 0; index < node_count; index++)
    with_rim[index] = node_at(&self, index).height;

  lw_report_list(job, "contours");
  for (size_t k = 0; k < level_count; k++) {
    self.level = levels[k];
    if (!report_level(job, &self, with_rim, closed)) return false;
  }
  lw_report_end(job);
  return !lw_failed(job);
}
