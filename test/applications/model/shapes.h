#pragma once

/* Its name does not make it a container. */
struct Vector3 {
    int x, y, z;
};

#define SMALL 10
