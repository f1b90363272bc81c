#include "descent/loss.h"

#include "descent/squared_error.h"

static const lw_loss_kind *const KINDS[] = {[LW_SQUARED_ERROR] = &lw_squared_error};

enum { FACTS = sizeof(lw_loss_facts) / sizeof(double) };

size_t lw_loss_length(size_t size) {
  return FACTS + 2 * size * size;
}

lw_loss lw_loss_view(double *numbers) {
  lw_loss_facts *facts = (lw_loss_facts *)numbers;
  size_t size = (size_t)facts->size;
  return (lw_loss){.kind = KINDS[(size_t)facts->name],
                   .facts = facts,
                   .size = size,
                   .width = lw_padded(size),
                   .columns = (lw_dd *)(numbers + FACTS),
                   .summary = numbers + lw_loss_length(size)};
}
