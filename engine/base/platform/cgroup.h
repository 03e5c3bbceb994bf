/* The limits that Linux's control groups, version 1 or 2, put on this process: those of its own
 * group and of every group above it. Containers, systemd and batch queues all limit by them.
 *
 * Each gives UINT64_MAX if there is no limit, as on any other system. `root` comes before every
 * path that is read: "" but in tests. */
#ifndef BASE_PLATFORM_CGROUP_H
#define BASE_PLATFORM_CGROUP_H

#include <stdint.h>

uint64_t cgroup_memory(const char *root);
/* The share of processor time, in cores, rounded up. */
uint64_t cgroup_cores(const char *root);

#endif
