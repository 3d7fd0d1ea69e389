#pragma once

const int sides = 4;

// clang-format off
#pragma tutti interface inout(faces[n])
void turn(int n, double faces[][sides
                                + 1]);
// clang-format on
