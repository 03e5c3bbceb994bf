/* Jobs are numbered. A part is claimed by raising its own number to the job's, so a thread that
 * wakes late can claim nothing. Each thread tries its own part first, whose data is in its cache,
 * and then any other: a thread that the system has put to sleep holds nobody up. */
#include "base/crew.h"

#include <stdatomic.h>

#include "base/machine.h"
#include "base/platform/threads.h"

/* Jobs follow one another sooner than a sleeping thread can be woken. */
#define SPIN_SECONDS 300e-6
#define DISMISSED UINT64_MAX

typedef struct member {
  crew *team;
  thread_handle thread;
  _Atomic uint64_t claimed; /* the last job for which this member's part was taken */
  char own_cache_line[64];
} member;

struct crew {
  memory *memory;
  unsigned parts, threads;
  crew_job job;
  void *context;
  _Atomic uint64_t posted;   /* the number of the latest job */
  _Atomic uint64_t finished; /* the last job that is wholly done */
  _Atomic unsigned remaining;
  monitor lock, memory_lock;
  member members[]; /* the first is the caller */
};

static void announce(crew *team, _Atomic uint64_t *counter, uint64_t value) {
  monitor_enter(&team->lock);
  atomic_store(counter, value);
  monitor_wake_all(&team->lock);
  monitor_leave(&team->lock);
}

static uint64_t await_change(crew *team, _Atomic uint64_t *counter, uint64_t old) {
  double deadline = machine_seconds() + SPIN_SECONDS;
  while (atomic_load(counter) == old && machine_seconds() < deadline)
    thread_yield();
  if (atomic_load(counter) == old) {
    monitor_enter(&team->lock);
    while (atomic_load(counter) == old)
      monitor_wait(&team->lock);
    monitor_leave(&team->lock);
  }
  return atomic_load(counter);
}

static void take_parts(crew *team, unsigned own, uint64_t job) {
  for (unsigned i = 0; i < team->parts; i++) {
    unsigned part = (own + i) % team->parts;
    uint64_t unclaimed = job - 1;
    if (!atomic_compare_exchange_strong(&team->members[part].claimed, &unclaimed, job))
      continue;
    team->job(team->context, part);
    if (atomic_fetch_sub(&team->remaining, 1) == 1)
      announce(team, &team->finished, job);
  }
}

static thread_result serve(void *argument) {
  member *self = argument;
  crew *team = self->team;
  for (uint64_t job = 0; (job = await_change(team, &team->posted, job)) != DISMISSED;)
    take_parts(team, (unsigned)(self - team->members), job);
  return 0;
}

static void start_threads(crew *team) {
  for (unsigned most = threads_affordable(); team->threads < team->parts && team->threads < most;) {
    member *next = &team->members[team->threads];
    next->team = team;
    if (!thread_start(&next->thread, serve, next))
      return;
    team->threads++;
  }
}

crew *crew_new(memory *account, unsigned parts) {
  crew *team = memory_new(account, 1, sizeof *team + parts * sizeof(member));
  if (!team)
    return NULL;
  team->memory = account;
  team->parts = parts;
  team->threads = 1;
  monitor_open(&team->lock);
  monitor_open(&team->memory_lock);
  account->lock = &team->memory_lock;
  start_threads(team);
  return team;
}

void crew_run(crew *team, crew_job job, void *context) {
  uint64_t number = atomic_load(&team->posted) + 1;
  team->job = job;
  team->context = context;
  atomic_store(&team->remaining, team->parts);
  announce(team, &team->posted, number);
  take_parts(team, 0, number);
  await_change(team, &team->finished, number - 1);
}

void crew_free(crew *team) {
  if (!team)
    return;
  announce(team, &team->posted, DISMISSED);
  for (unsigned i = 1; i < team->threads; i++)
    thread_join(team->members[i].thread);
  team->memory->lock = NULL;
  monitor_close(&team->memory_lock);
  monitor_close(&team->lock);
  memory_free(team->memory, team);
}
