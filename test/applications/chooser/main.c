#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "components.hpp"

/* Makes one call for each size given, and prints the mark of the variant that ran. */
int main(int argc, char** argv) {
    static int marks[1 << 12];
    printf("marks:");
    for (int i = 1; i < argc; ++i) {
        pick(atoi(argv[i]), marks);
        printf(" %d", marks[0]);
    }
    printf("\n");

    /* Set only now, since the runtime writes other files when it starts. */
    const char* bytes = getenv("LARGEST_FILE_AT_EXIT");
    if (bytes != NULL) {
        const struct rlimit limit = {(rlim_t)atoi(bytes), (rlim_t)atoi(bytes)};
        return setrlimit(RLIMIT_FSIZE, &limit);
    }
}
