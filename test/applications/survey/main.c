#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "types.h"
/* After the types that it names. */
#include "components.hpp"

extern const char* last_to_run;
void call_from_cxx(void);

int main(int argc, char** argv) {
    picky(7000, 11003);
    if (argc > 1) {
        return 7 / atoi(argv[1]);
    }
    puts(last_to_run);
    for (int which = 33; which <= last_mode; ++which) {
        moody((mode)which);
        fputs(last_to_run, stdout);
    }
    puts("");
    undeclared((mode)3, 64, (place){1, 2}, 'N');
    call_from_cxx();
}
