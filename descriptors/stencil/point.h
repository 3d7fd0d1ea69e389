#ifndef TUTTI_LIBRARY_POINT_H
#define TUTTI_LIBRARY_POINT_H

#include "../common/portable.h"

// Every target adds in this order.
TUTTI_PORTABLE double stencil_point(double centre, double neighbour, double here, double above, double below,
                                    double left, double right) {
    return centre * here + neighbour * ((above + below) + (left + right));
}

#endif
