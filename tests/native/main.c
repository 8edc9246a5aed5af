#include "fixtures.h"
#include <stdlib.h>

void *fresh(void)
{
    static ULONGLONG room[8192];
    return memset(room, 0, sizeof room);
}

void save(const char *name, const void *data, size_t length)
{
    char path[MAX_PATH];
    snprintf(path, sizeof path, "%s.bin", name);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, length, file) != length || fclose(file)) {
        perror(path);
        exit(1);
    }
}

int main(void)
{
    save_processors();
    save_storage();
    save_health();
    save_trim();
    save_system();
    save_tracing();
    save_constants();
    return 0;
}
