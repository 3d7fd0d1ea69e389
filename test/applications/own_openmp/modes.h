#ifndef MODES_H
#define MODES_H

enum { as_given, meddling, by_clause, by_function };

#endif
