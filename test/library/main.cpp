#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

#include "tutti/runtime.h"

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    std::string home = std::filesystem::temp_directory_path() / "tutti-library-XXXXXX";
    if (mkdtemp(home.data()) == nullptr) {
        std::perror(home.c_str());
        return 1;
    }
    setenv("TUTTI_HOME", home.c_str(), 1);
    setenv("STARPU_OPENCL_ON_CPUS", "1", 0);
    const int status = RUN_ALL_TESTS();
    tutti::shutdown();
    std::filesystem::remove_all(home);
    return status;
}
