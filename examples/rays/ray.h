/* One ray of sound in air whose speed of sound c and wind w vary with height. It is C++, CUDA and OpenCL C.
 *
 * With slowness s and d = 1 - w.s, rays follow the Hamiltonian (c^2 s.s - d^2) / 2, whose equations need no
 * division or root. Their parameter is the time over d, and the layers leave s's horizontal part constant. */
#ifndef RAYS_RAY_H
#define RAYS_RAY_H

#if defined(__OPENCL_VERSION__)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define RAY_FUNCTION static inline
#define RAY_OPERAND __global
#elif defined(__CUDACC__)
#define RAY_FUNCTION static __device__ __forceinline__
#define RAY_OPERAND
#else
#define RAY_FUNCTION static inline __attribute__((always_inline))
#define RAY_OPERAND
#endif

/* The columns of a level of air, in metres a second. */
enum { air_speed, air_wind_east, air_wind_north, air_columns };
/* The columns of a ray's end: three in metres, and then seconds and counts. */
enum { end_east, end_north, end_height, end_seconds, end_reflections, end_steps, end_columns };

struct Layers {
    RAY_OPERAND const double* air;
    int levels;
    double levels_a_metre;
};

struct Sample {
    double value;
    double gradient;
};

struct Heading {
    double slowness_east;
    double slowness_north;
};

/* Also holds the rates at which these change. */
struct Point {
    double east;
    double north;
    double height;
    double slowness_up;
    double seconds;
};

/* A quadratic B-spline, since Runge-Kutta steps lose their order where a gradient jumps. */
RAY_FUNCTION struct Sample sample_air(struct Layers layers, int column, double height) {
    const double position = height * layers.levels_a_metre;
    const double nearest = position > 1 ? position + 0.5 : 1;
    const int level = nearest < layers.levels - 2 ? (int)nearest : layers.levels - 2;
    const double offset = position - level;
    RAY_OPERAND const double* here = layers.air + (long)level * air_columns + column;
    const double slope = (here[air_columns] - here[-air_columns]) / 2;
    const double bend = here[air_columns] + here[-air_columns] - 2 * here[0];
    const struct Sample sample = {here[0] + bend / 8 + offset * (slope + offset * (bend / 2)),
                                  (slope + offset * bend) * layers.levels_a_metre};
    return sample;
}

RAY_FUNCTION struct Point rates_at(struct Layers layers, struct Heading heading, struct Point point) {
    const struct Sample speed = sample_air(layers, air_speed, point.height);
    const struct Sample east = sample_air(layers, air_wind_east, point.height);
    const struct Sample north = sample_air(layers, air_wind_north, point.height);
    const double doppler = 1 - east.value * heading.slowness_east - north.value * heading.slowness_north;
    const double shear = east.gradient * heading.slowness_east + north.gradient * heading.slowness_north;
    const double speed_squared = speed.value * speed.value;
    const double slowness_squared = heading.slowness_east * heading.slowness_east +
                                    heading.slowness_north * heading.slowness_north +
                                    point.slowness_up * point.slowness_up;
    const struct Point rates = {speed_squared * heading.slowness_east + doppler * east.value,
                                speed_squared * heading.slowness_north + doppler * north.value,
                                speed_squared * point.slowness_up,
                                -speed.value * speed.gradient * slowness_squared - doppler * shear, doppler};
    return rates;
}

RAY_FUNCTION struct Point moved(struct Point from, struct Point rates, double step) {
    const struct Point to = {from.east + step * rates.east, from.north + step * rates.north,
                             from.height + step * rates.height, from.slowness_up + step * rates.slowness_up,
                             from.seconds + step * rates.seconds};
    return to;
}

/* The classical Runge-Kutta step. */
RAY_FUNCTION struct Point advanced(struct Layers layers, struct Heading heading, struct Point from,
                                   double step) {
    const struct Point first = rates_at(layers, heading, from);
    const struct Point second = rates_at(layers, heading, moved(from, first, step / 2));
    const struct Point third = rates_at(layers, heading, moved(from, second, step / 2));
    const struct Point fourth = rates_at(layers, heading, moved(from, third, step));
    return moved(moved(moved(moved(from, first, step / 6), second, step / 3), third, step / 3), fourth,
                 step / 6);
}

/* As `trace`, for one direction and its end. */
RAY_FUNCTION void trace_ray(int levels, double spacing, RAY_OPERAND const double* air, double source_height,
                            double step_seconds, int most_steps, RAY_OPERAND const double* direction,
                            RAY_OPERAND double* end) {
    const struct Layers layers = {air, levels, 1 / spacing};
    const double top = (levels - 1) * spacing;
    const double slowness = 1 / (sample_air(layers, air_speed, source_height).value +
                                 sample_air(layers, air_wind_east, source_height).value * direction[0] +
                                 sample_air(layers, air_wind_north, source_height).value * direction[1]);
    const struct Heading heading = {slowness * direction[0], slowness * direction[1]};
    struct Point point = {0, 0, source_height, slowness * direction[2], 0};
    int reflections = 0;
    int steps = 0;
    for (bool has_escaped = source_height >= top; !has_escaped && steps < most_steps; ++steps) {
        struct Point next = advanced(layers, heading, point, step_seconds);
        has_escaped = next.height >= top;
        const bool has_landed = next.height < 0 && next.slowness_up < 0;
        if (has_escaped || (has_landed && point.height >= 0)) {
            /* The step is taken again, only as far as the boundary. */
            const double share = ((has_escaped ? top : 0) - point.height) / (next.height - point.height);
            next = advanced(layers, heading, point, share * step_seconds);
        }
        if (has_landed && next.slowness_up < 0) {
            next.slowness_up = -next.slowness_up;
            ++reflections;
        }
        point = next;
    }
    end[end_east] = point.east;
    end[end_north] = point.north;
    end[end_height] = point.height;
    end[end_seconds] = point.seconds;
    end[end_reflections] = reflections;
    end[end_steps] = steps;
}

#endif
