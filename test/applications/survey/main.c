#include <stdio.h>

#include "types.h"
/* After the types that it names. */
#include "components.hpp"

extern const char* last_to_run;
void call_from_cxx(void);

int main(void) {
    picky(7000, 11003);
    puts(last_to_run);
    for (int which = 33; which <= last_mode; ++which) {
        moody((mode)which);
        fputs(last_to_run, stdout);
    }
    puts("");
    undeclared((mode)3, 64, (place){1, 2}, 'N');
    call_from_cxx();
}
