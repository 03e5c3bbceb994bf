#include "base/platform/windows_command.h"

#include "base/platform/target.h"

#if ON_WINDOWS
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

/* The C runtime's own parser of the command line, which has no public header. */
int __getmainargs(int *count, char ***words, char ***environment, int expand, int *new_mode);

char **windows_expand_wildcards(void) {
  int count, new_mode = 0;
  char **words, **environment;
  return __getmainargs(&count, &words, &environment, true, &new_mode) == 0 ? words : __argv;
}

bool windows_has_own_console(void) {
  DWORD process;
  return GetConsoleProcessList(&process, 1) == 1 && _isatty(_fileno(stdin));
}
#endif
