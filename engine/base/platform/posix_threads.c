#include "base/platform/threads.h"

#if ON_POSIX
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <sys/resource.h>

/* glibc reserves 64 MiB of addresses for each thread that allocates. Where addresses are rationed
 * (ulimit -v), threads get an eighth of them, or a search would run out with little in use. */
#define ADDRESSES_FOR_A_THREAD (8 * ((rlim_t)64 << 20))

unsigned threads_affordable(void) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
    return UINT_MAX;
  rlim_t most = limit.rlim_cur / ADDRESSES_FOR_A_THREAD;
  return most < 2 ? 2 : most < UINT_MAX ? (unsigned)most : UINT_MAX;
}

bool thread_start(thread_handle *thread, thread_result (*body)(void *), void *argument) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0)
    return false;
  pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before); /* the new thread inherits this */
  bool started = pthread_create(thread, &attributes, body, argument) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  pthread_attr_destroy(&attributes);
  return started;
}

void thread_join(thread_handle thread) {
  pthread_join(thread, NULL);
}

void thread_yield(void) {
  sched_yield();
}

void monitor_open(monitor *self) {
  pthread_mutex_init(&self->lock, NULL);
  pthread_cond_init(&self->changed, NULL);
}

void monitor_close(monitor *self) {
  pthread_cond_destroy(&self->changed);
  pthread_mutex_destroy(&self->lock);
}

void monitor_enter(monitor *self) {
  pthread_mutex_lock(&self->lock);
}

void monitor_leave(monitor *self) {
  pthread_mutex_unlock(&self->lock);
}

void monitor_wait(monitor *self) {
  pthread_cond_wait(&self->changed, &self->lock);
}

void monitor_wake_all(monitor *self) {
  pthread_cond_broadcast(&self->changed);
}
#endif
