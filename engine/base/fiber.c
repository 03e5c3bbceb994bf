#include "base/fiber.h"

#include "base/invariant.h"
#include "base/platform/threads.h"

typedef enum fiber_state { PAUSED, RUNNING, RETURNED } fiber_state;

struct fiber {
  void (*body)(void *context);
  void *context;
  thread_handle thread;
  monitor turn;
  fiber_state state;
};

static void announce(fiber *self, fiber_state state) {
  monitor_enter(&self->turn);
  self->state = state;
  monitor_wake_all(&self->turn);
  monitor_leave(&self->turn);
}

static fiber_state await_change(fiber *self, fiber_state old) {
  monitor_enter(&self->turn);
  while (self->state == old)
    monitor_wait(&self->turn);
  fiber_state state = self->state;
  monitor_leave(&self->turn);
  return state;
}

static thread_result run_body(void *argument) {
  fiber *self = argument;
  await_change(self, PAUSED);
  self->body(self->context);
  announce(self, RETURNED);
  return 0;
}

fiber *fiber_new(memory *account, void (*body)(void *context), void *context) {
  fiber *self = memory_new(account, 1, sizeof *self);
  if (!self)
    return NULL;
  *self = (fiber){.body = body, .context = context, .state = PAUSED};
  monitor_open(&self->turn);
  if (thread_start(&self->thread, run_body, self))
    return self;
  monitor_close(&self->turn);
  memory_free(account, self);
  return NULL;
}

bool fiber_resume(fiber *self) {
  announce(self, RUNNING);
  return await_change(self, RUNNING) == PAUSED;
}

void fiber_pause(fiber *self) {
  announce(self, PAUSED);
  await_change(self, PAUSED);
}

void fiber_free(fiber *self, memory *account) {
  INVARIANT(self->state == RETURNED);
  thread_join(self->thread);
  monitor_close(&self->turn);
  memory_free(account, self);
}
