#include <gtest/gtest.h>

#include <cstdlib>

#include "../runtime/scratch_folder.hpp"
#include "tutti/runtime.h"

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    const ScratchFolder home;
    setenv("TUTTI_HOME", home.path.c_str(), 1);
    setenv("STARPU_OPENCL_ON_CPUS", "1", 0);
    const int status = RUN_ALL_TESTS();
    tutti::shutdown();
    return status;
}
