/* Windows's own threads, so that the module needs no DLL of MinGW's. */
#include "base/platform/threads.h"

#if ON_WINDOWS
#include <limits.h>
#include <process.h>
#include <windows.h>

_Static_assert(sizeof(SRWLOCK) == sizeof(void *) && sizeof(CONDITION_VARIABLE) == sizeof(void *),
               "a monitor holds each as a pointer");

unsigned threads_affordable(void) {
  return UINT_MAX;
}

bool thread_start(thread_handle *thread, thread_result (*body)(void *), void *argument) {
  *thread = (HANDLE)_beginthreadex(NULL, THREAD_STACK_SIZE, body, argument,
                                   STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
  return *thread != NULL;
}

void thread_join(thread_handle thread) {
  WaitForSingleObject(thread, INFINITE);
  CloseHandle(thread);
}

void thread_yield(void) {
  SwitchToThread();
}

void monitor_open(monitor *self) {
  InitializeSRWLock((SRWLOCK *)&self->lock);
  InitializeConditionVariable((CONDITION_VARIABLE *)&self->changed);
}

void monitor_close(monitor *self) {
  (void)self;
}

void monitor_enter(monitor *self) {
  AcquireSRWLockExclusive((SRWLOCK *)&self->lock);
}

void monitor_leave(monitor *self) {
  ReleaseSRWLockExclusive((SRWLOCK *)&self->lock);
}

void monitor_wait(monitor *self) {
  SleepConditionVariableSRW((CONDITION_VARIABLE *)&self->changed, (SRWLOCK *)&self->lock, INFINITE,
                            0);
}

void monitor_wake_all(monitor *self) {
  WakeAllConditionVariable((CONDITION_VARIABLE *)&self->changed);
}
#endif
