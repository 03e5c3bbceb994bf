/* What a shell would do for a command on other systems. Defined only on Windows. */
#ifndef BASE_PLATFORM_WINDOWS_COMMAND_H
#define BASE_PLATFORM_WINDOWS_COMMAND_H

#include <stdbool.h>

/* The command line, ending in NULL, with each pattern that matches files replaced by their names.
 */
char **windows_expand_wildcards(void);
/* True after a double click, when the window will close as soon as the program ends. */
bool windows_has_own_console(void);

#endif
