#include "mesh/glu_library.h"

#include <dlfcn.h>

bool glu_library_load(GluLibrary *library, Error *error)
{
    void *handle = dlopen("libGLU.so.1", RTLD_LAZY | RTLD_NODELETE);
    if (!handle)
        return error_set(error, "it needs the package libglu1-mesa: %s", dlerror());
#define LOAD(name) .name = dlsym(handle, #name),
    *library = (GluLibrary){GLU_FUNCTIONS(LOAD)};
    dlclose(handle);
    return true;
}
