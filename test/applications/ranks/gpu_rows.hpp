#pragma once

using CopyRows = void (*)(unsigned* to, int to_stride, const unsigned* from, int from_stride, int rows,
                          int cols);

/// To or from a GPU. Null unless the CUDA variants are built.
extern CopyRows copy_gpu_rows;
