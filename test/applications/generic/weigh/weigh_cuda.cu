__global__ void weigh_kernel(const float* table, const float* weights, float* sums, float* total, int cols) {
    float sum = 0;
    for (int column = 0; column < cols; ++column) {
        sum += table[blockIdx.x * cols + column] * weights[column];
    }
    sums[blockIdx.x] = sum;
    atomicAdd(total, sum);
}

void weigh_cuda(peppher::Matrix<float>& table, peppher::Vector<float>& weights, peppher::Vector<float>& sums,
                peppher::VariablePtr<float>& total) {
    weigh_kernel<<<table.rows(), 1>>>(table.pointer(), weights.pointer(), sums.pointer(), total.pointer(),
                                      table.cols());
    cudaDeviceSynchronize();
}
