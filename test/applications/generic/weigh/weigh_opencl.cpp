#include <tutti/peppher.hpp>

#include "../launch.h"

void weigh_opencl(peppher::Matrix<float>& table, peppher::Vector<float>& weights,
                  peppher::Vector<float>& sums, peppher::VariablePtr<float>& total) {
    const void* buffers[] = {table.pointer(), weights.pointer(), sums.pointer(), total.pointer()};
    const int shape[] = {static_cast<int>(table.rows()), static_cast<int>(table.cols())};
    launch("weigh", 1, 4, buffers, 2, shape);
}
