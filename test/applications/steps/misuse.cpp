#include <tutti/opencl.hpp>

void misuse_opencl(int how, int* cube) {
    using tutti::opencl_launch;
    const tutti::LocalMemory local = tutti::local<int>(1);
    switch (how) {
        case 0:
            opencl_launch("mark", {5, 3U, std::size_t{2}}, {2, 2, 2}, 1.F, local, cube);
            opencl_launch("mark", {5, 0}, {}, 100.F, local, cube);
            return opencl_launch("mark", {2, 3}, {}, 10.F, local, cube);
        case 1:
            return opencl_launch("mark", 1, 1, 1.F, local);
        case 2:
            return opencl_launch("mark", 1, 1, 1, local, cube);
        case 3:
            return opencl_launch("mark", 1, 1, 1.0, local, cube);
        case 4:
            return opencl_launch("mark", 1, 1, 1.F, cube, cube);
        case 5:
            return opencl_launch("mark", 1, 1, 1.F, local, std::size_t{1});
        case 6:
            return opencl_launch("mark", 1, 1, 1.F, tutti::local<int>(1 << 30), cube);
        case 7:
            return opencl_launch("mark", 1, 1 << 20, 1.F, local, cube);
        case 8:
            return opencl_launch("mark", {4, 4}, 2, 1.F, local, cube);
        default:
            return opencl_launch("marc", 1, 1);
    }
}
