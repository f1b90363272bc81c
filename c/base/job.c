#include "base/job.h"

#include <stdlib.h>
#include <string.h>

// The header of each malloc'ed block. A job's blocks form a doubly linked list.
struct lw_block {
  _Alignas(16) lw_block *next;
  lw_block *previous;
  size_t bytes;
  bool checkpointed;
};

// Under AddressSanitizer each allocation is its own block, so that overruns are seen.
#if __has_feature(address_sanitizer)
enum { SMALL_BYTES = 0 };
#else
enum { SMALL_BYTES = 2048 };
#endif
enum { SPARE_BYTES = 16384 };

lw_job *lw_job_create(void) {
  lw_job *job = calloc(1, sizeof *job);
  if (!job) return NULL;
  job->error_position = -1;
  job->allocations_left = SIZE_MAX;
  return job;
}

void lw_job_free(lw_job *job) {
  if (job->child) lw_job_free(job->child);
  for (lw_block *block = job->blocks, *next; block; block = next) {
    next = block->next;
    free(block);
  }
  free(job);
}

bool lw_fail(lw_job *job, const char *id) {
  if (!lw_failed(job)) job->error_code = id;
  return false;
}

static void *out_of_memory(lw_job *job) {
  lw_fail(job, "out-of-memory");
  return NULL;
}

static bool may_allocate(lw_job *job, size_t count, size_t size) {
  while (job->parent) job = job->parent;
  return job->allocations_left-- != 0 && (size == 0 || count <= SIZE_MAX / 2 / size);
}

static void *add_block(lw_job *job, size_t bytes) {
  lw_block *block = aligned_alloc(16, sizeof *block + ((bytes + 15) & ~(size_t)15));
  if (!block) return out_of_memory(job);
  *block = (lw_block){.next = job->blocks, .bytes = bytes};
  if (job->blocks) job->blocks->previous = block;
  job->blocks = block;
  return block + 1;
}

static void *cut_from_spare(lw_job *job, size_t bytes) {
  bytes = (bytes + 15) & ~(size_t)15;
  if (!job->spare || bytes > job->spare_bytes) {
    job->spare = add_block(job, SPARE_BYTES);
    job->spare_bytes = SPARE_BYTES;
    if (!job->spare) return NULL;
  }
  job->spare += bytes;
  job->spare_bytes -= bytes;
  return job->spare - bytes;
}

void *lw_job_alloc(lw_job *job, size_t count, size_t size) {
  if (!may_allocate(job, count, size)) return out_of_memory(job);
  size_t bytes = count * size;
  void *memory = bytes + 1 <= SMALL_BYTES ? cut_from_spare(job, bytes) : add_block(job, bytes);
  return memory ? memset(memory, 0, bytes) : NULL;
}

void *lw_grow(lw_job *job, void *items, size_t *capacity, size_t needed, size_t size) {
  if (items && needed <= *capacity) return items;
  size_t grown = lw_max(lw_max(needed, 2 * *capacity), 16);
  if (!may_allocate(job, grown, size)) return out_of_memory(job);
  void *moved = add_block(job, grown * size);
  if (!moved) return NULL;
  if (items) memcpy(moved, items, *capacity * size);
  lw_release(job, items);
  *capacity = grown;
  return moved;
}

void lw_release(lw_job *job, void *items) {
  if (!items) return;
  lw_block *block = (lw_block *)items - 1;
  if (block->checkpointed) return;
  if (block->next) block->next->previous = block->previous;
  *(block->previous ? &block->previous->next : &job->blocks) = block->next;
  free(block);
}

// ---- Checkpoints. New blocks join the list at its head, so those of the checkpoint are its tail.

size_t lw_job_checkpoint(lw_job *job, size_t most_bytes) {
  lw_block *first = job->blocks;
  size_t bytes = sizeof *job;
  for (const lw_block *block = first; block; block = block->next) bytes += block->bytes;
  if (bytes > most_bytes) return 0;
  char *copy = job->checkpoint = add_block(job, bytes);
  if (!copy) return 0;
  job->blocks->checkpointed = true;
  memcpy(copy, job, sizeof *job);
  copy += sizeof *job;
  for (lw_block *block = first; block; block = block->next) {
    block->checkpointed = true;
    memcpy(copy, block + 1, block->bytes);
    copy += block->bytes;
  }
  return bytes;
}

void lw_job_rewind(lw_job *job) {
  if (job->child) lw_job_free(job->child);
  lw_block *first = job->blocks;
  while (!first->checkpointed) {
    lw_block *next = first->next;
    free(first);
    first = next;
  }
  first->previous = NULL;
  const char *copy = job->checkpoint;
  memcpy(job, copy, sizeof *job);
  copy += sizeof *job;
  for (lw_block *block = first->next; block; block = block->next) {
    memcpy(block + 1, copy, block->bytes);
    copy += block->bytes;
  }
}

// ---- Children

lw_job *lw_start_child(lw_job *job) {
  if (job->child) lw_job_free(job->child);
  job->child = lw_job_create();
  if (!job->child) return out_of_memory(job);
  job->child->parent = job;
  return job->child;
}

bool lw_fail_as_child(lw_job *job) {
  const lw_job *child = job->child;
  job->error_position = child->error_position;
  job->error_column = child->error_column;
  job->error_values = child->error_values;
  return lw_fail(job, child->error_code);
}
