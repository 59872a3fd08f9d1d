#include "base/embedded.h"

#include <string.h>

const EmbeddedFile *embedded_find(const char *name)
{
    for (const EmbeddedFile *file = EMBEDDED_FILES; file->name; file++) {
        if (strcmp(file->name, name) == 0)
            return file;
    }
    return NULL;
}
